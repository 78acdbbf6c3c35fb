// Takes the structure of the default set's built-in kinds from the sandbox's API server.
import { writeFileSync } from 'node:fs';
import { EVENTS, JOBS, NAMESPACES, NODES, PODS } from '../src/kube/builtins.ts';
import type { Definitions } from '../src/model/jsonSchema.ts';
import { startControlPlane } from '../src/sandbox/controlPlane.ts';
import { extractBaseline } from './extractBaseline.ts';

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
