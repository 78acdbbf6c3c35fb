import { parseAllDocuments } from 'yaml';
import { tool } from './tools.ts';

const helm = await tool('helm', { KUBECONFIG: '/nonexistent/kubeconfig' });

/** Renders the chart with no cluster. Each setting is for `--set`, or a whole flag. Gives a function from kind to objects. */
export async function renderChart(...settings) {
  const flags = ['image.repository=example.test/kubegate', ...settings].map((each) =>
    each.startsWith('--') ? each : `--set=${each}`,
  );
  const text = await helm('template', 'kubegate', 'deploy/chart', '--namespace', 'ops', ...flags);
  const objects = parseAllDocuments(text).flatMap((document) => document.toJS() ?? []);
  return (kind) => objects.filter((object) => !kind || object.kind === kind);
}
