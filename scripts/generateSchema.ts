// Writes schema.graphql and the dashboard's types, from the committed baseline and the built-in plug-ins.
import { writeFileSync } from 'node:fs';
import { generate } from '@graphql-codegen/cli';
import codegen from '../codegen.ts';
import { buildSchema } from '../src/api/graphql/schema/buildSchema.ts';
import { printSdl } from '../src/api/graphql/schema/print.ts';
import { buildModel } from '../src/model/model.ts';
import { Selection } from '../src/model/selection.ts';
import { BUILT_IN_PLUGINS } from '../src/plugins/index.ts';

async function schemaWith(writable: string[]): Promise<string> {
  const model = await buildModel({ definitions: BUILT_IN_PLUGINS, sources: [], writable: new Selection(writable) });
  return printSdl(await buildSchema(model));
}

writeFileSync('schema.graphql', await schemaWith([]));
// The dashboard also has the actions of Nodes, for a gateway that may write them.
await generate({ ...codegen, schema: await schemaWith(['nodes']) });
