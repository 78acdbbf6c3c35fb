// The released flags and chart, from the repository's history, against the current ones.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { flagBreaks, flagsIn } from '../../scripts/compatibility/flags.ts';
import { lostFrom } from '../../scripts/compatibility/subset.ts';
import { renderChart, renderChartIn } from '../support/chart.ts';
import { runCli } from '../support/cli.ts';
import { exec } from '../support/exec.ts';
import { RELEASE, releasedCli } from '../support/release.ts';
import { scratchFolders } from '../support/scratch.ts';

const folderWith = scratchFolders();
const bin = await releasedCli();

test.each(['serve', 'controller', 'schema', 'demo'])('%s keeps its flags, variables and defaults', async (command) => {
  const [released, current] = await Promise.all([{ bin }, {}].map((options) => runCli([command, '--help'], options)));
  expect(flagsIn(released.stdout).get('--log-level').variable).toBe('KUBEGATE_LOG_LEVEL');
  expect(flagBreaks(released.stdout, current.stdout)).toEqual([]);
});

const EVERY_RELEASED_VALUE = (() => {
  const pod = {
    replicas: 3,
    extraArgs: ['--log-level=debug'],
    extraEnv: [{ name: 'A', value: 'b' }],
    resources: { limits: { cpu: 1 } },
    podAnnotations: { a: 'b' },
    nodeSelector: { c: 'd' },
    tolerations: [{ operator: 'Exists' }],
  };
  const served = {
    kinds: ['services', '*.a.io'],
    writable: ['services'],
    readOnly: true,
    corsOrigins: ['https://a.io'],
  };
  return {
    image: { tag: 1, pullPolicy: 'Always', pullSecrets: ['pull'] },
    gateway: { ...pod, ...served, tlsSecretName: 'pair' },
    service: { type: 'NodePort', port: 443 },
    ingress: { enabled: true, className: 'x', host: 'a.io', tlsSecretName: 'pair', annotations: { e: 'f' } },
    serviceMonitor: { enabled: true, labels: { g: 'h' }, interval: '1m', tlsConfig: { serverName: 'a.io' } },
    controller: { ...pod, enabled: true, namespace: 'ci' },
    crd: { enabled: true },
    runAsUser: 2000,
  };
})();

const charts = folderWith({ 'values.json': JSON.stringify(EVERY_RELEASED_VALUE) });
await exec('git', ['archive', '-o', join(charts, 'chart.tar'), RELEASE, 'deploy/chart']);
await exec('tar', ['-xf', 'chart.tar'], { cwd: charts });
const releasedChart = join(charts, 'deploy/chart');

/** Two changes are meant: the controller's /tmp has grown, and the CRD is checked as a schema, not as text. */
const comparable = (of) =>
  Object.fromEntries(
    of()
      .filter(({ kind }) => kind !== 'CustomResourceDefinition')
      .map((object) => [
        `${object.kind}/${object.metadata.name}`,
        JSON.parse(JSON.stringify(object, (key, value) => (key === 'sizeLimit' ? undefined : value))),
      ]),
  );

test.each([
  ['no values', []],
  ['every released value', [`--values=${join(charts, 'values.json')}`]],
])('with %s, the chart keeps all that the released one rendered', async (_, values) => {
  const released = comparable(await renderChartIn(releasedChart, ...values));
  expect(lostFrom(released, comparable(await renderChart(...values, 'gateway.metricsPort=0')), true)).toEqual([]);

  // "helm upgrade --reuse-values" renders the new templates with the released chart's defaults.
  const reused = folderWith();
  await exec('cp', ['-r', 'deploy/chart/.', reused]);
  await exec('cp', [join(releasedChart, 'values.yaml'), reused]);
  expect(lostFrom(released, comparable(await renderChartIn(reused, ...values)), true)).toEqual([]);
});

test("the chart's released values keep their defaults", () => {
  const [released, current] = [releasedChart, 'deploy/chart'].map((folder) =>
    parse(readFileSync(join(folder, 'values.yaml'), 'utf8')),
  );
  expect(lostFrom(released, current)).toEqual([]);
});
