import { readFileSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { parse } from 'yaml';
import { startKubelet } from '../../src/sandbox/kubelet/kubelet.ts';
import { freePorts } from '../../src/sandbox/process.ts';
import { startCli } from './cli.ts';
import { memoryLog } from './gateway.ts';

/** Runs a container's arguments and environment as a process, with its ports moved to free ones on loopback. */
export async function runContainer(args, env) {
  const [port, secondPort] = await freePorts(2);
  const hosts = ['--health-host=127.0.0.1', '--webhook-host=127.0.0.1'];
  const address = args[0] === 'serve' ? ['--host=127.0.0.1', `--port=${port}`] : hosts;
  const moved = args.map((arg) =>
    arg.replace(/port=(\d+)$/, (_, number) => `port=${number === '4000' ? port : secondPort}`),
  );
  const cli = startCli([...moved, ...address], { env });
  await cli.printed(/"msg":"(ready|leading)"/);
  return Object.assign(cli, { url: `http://127.0.0.1:${port}`, secondUrl: `http://127.0.0.1:${secondPort}` });
}

/** Creates the sample GitJob ci/hello through a gateway, for this repository, and triggers it. Both runs must succeed. */
export async function expectWholeRun(cluster, caller, repository, git) {
  const kubelet = await startKubelet({ plane: cluster, log: memoryLog().log, nodes: [{ metadata: { name: 'a' } }] });
  onTestFinished(() => kubelet.stop());
  const body = parse(readFileSync('deploy/compose/hello.yaml', 'utf8'));
  body.spec.git = { repo: repository.url, ...git };
  const path = '/v1/namespaces/ci/gitjobs/hello';
  await expect.poll(async () => (await caller.rest('GET', '/v1/gitjobs')).status).toBe(200);
  const first = await caller.rest('PUT', `${path}?wait=60`, { body });
  expect(first.json).toMatchObject({ phase: 'SUCCEEDED', commit: repository.first });
  const commit = await repository.push();
  const second = await caller.rest('POST', `${path}/trigger?wait=60`);
  expect(second.json).toMatchObject({ phase: 'SUCCEEDED', commit });
  expect((await caller.rest('GET', `${path}/runs/${second.json.id}/logs`)).text).toContain('Simulated');
}

/** Ends the processes as a kubelet would. None may have had anything to complain of, such as a missing right. */
export async function expectQuietExit(...processes) {
  for (const { child } of processes) child.kill('SIGTERM');
  for (const cli of processes) {
    expect(await cli.exited).toBe(0);
    expect(cli.stderr.split('\n').filter((line) => line && !/^{"level":"(info|debug)"/.test(line))).toEqual([]);
  }
}
