// Writes schema.graphql, from the committed baseline and the built-in plug-ins.
import { writeFileSync } from 'node:fs';
import { buildSchema } from '../src/api/graphql/schema/buildSchema.ts';
import { printSdl } from '../src/api/graphql/schema/print.ts';
import { buildModel } from '../src/model/model.ts';
import { Selection } from '../src/model/selection.ts';
import { DEFAULT_SET } from '../src/plugins/index.ts';

const model = await buildModel({ definitions: DEFAULT_SET, sources: [], writable: new Selection() });
writeFileSync('schema.graphql', printSdl(await buildSchema(model)));
