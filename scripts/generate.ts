// Derives the committed files from the sandbox's API server and our own GitJob CRD.
import { writeFileSync } from 'node:fs';
import { EVENTS, JOBS, NAMESPACES, NODES, PODS } from '../src/builtins.ts';
import { extractBaseline } from '../src/model/extractBaseline.ts';
import type { Definitions } from '../src/model/jsonSchema.ts';
import { startControlPlane } from '../src/sandbox/controlPlane.ts';

const sandbox = await startControlPlane({ controllerManager: false, progress: console.error });
try {
  const { definitions } = await sandbox.client.json<{ definitions: Definitions }>({ path: '/openapi/v2' });
  const baseline = extractBaseline(definitions, [NODES, PODS, JOBS, EVENTS, NAMESPACES]);
  const lines = Object.entries(baseline.definitions).map(([name, each]) => `"${name}":${JSON.stringify(each)}`);
  const text = `{"owners":${JSON.stringify(baseline.owners)},\n"groups":${JSON.stringify(baseline.groups)},\n"definitions":{\n${lines.join(',\n')}\n}}\n`;
  writeFileSync('src/model/generated/baseline.json', text);
} finally {
  await sandbox.stop();
}

// Imported only now, because these read the baseline that was just written.
const { buildModel } = await import('../src/model/model.ts');
const { Selection } = await import('../src/model/selection.ts');
const { DEFAULT_SET } = await import('../src/plugins/index.ts');
const { buildSchema } = await import('../src/api/graphql/schema/buildSchema.ts');
const { printSdl } = await import('../src/api/graphql/schema/print.ts');

const model = await buildModel({ definitions: DEFAULT_SET, sources: [], writable: new Selection() });
writeFileSync('schema.graphql', printSdl(await buildSchema(model)));
