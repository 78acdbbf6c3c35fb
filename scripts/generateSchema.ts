// Writes schema.graphql, from the committed baseline and the built-in plug-ins.
import { writeFileSync } from 'node:fs';
import { buildSchema } from '../src/api/graphql/schema/buildSchema.ts';
import { printSdl } from '../src/api/graphql/schema/print.ts';
import { buildModel } from '../src/model/model.ts';
import { Selection } from '../src/model/selection.ts';
import { BUILT_IN_PLUGINS } from '../src/plugins/index.ts';

const model = await buildModel({ definitions: BUILT_IN_PLUGINS, sources: [], writable: new Selection() });
writeFileSync('schema.graphql', printSdl(await buildSchema(model)));
