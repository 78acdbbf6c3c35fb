// Runs the released demo, and saves what it stored and handed out: annotations, run ids and cursors. The tests replay
// them against the current code. Run it once for each release, and keep the files of earlier ones.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { RELEASE, releasedCli } from '../../test/support/release.ts';

const GITJOBS = '/v1/namespaces/ci/gitjobs';
const ORDERS = ['', 'name', '-name', 'zone,-name', '-kubeletVersion', 'ready', '-cpuCapacity,memoryCapacity'];

const demo = spawn(process.execPath, [await releasedCli(), 'demo', '--port=0'], {
  stdio: ['ignore', 'pipe', 'inherit'],
});
const printed = new Map<string, string>();
for await (const line of createInterface(demo.stdout)) {
  const [label = '', value = ''] = line.trim().split(/\s+/);
  printed.set(label, value);
  if (label === 'Ctrl-C') break;
}

async function call(path: string, init?: RequestInit) {
  return (await fetch(new URL(path, printed.get('Dashboard')), init)).json();
}

async function pushAndWait(): Promise<void> {
  const before = (await call(`${GITJOBS}/site/runs`)).items.length;
  const cwd = mkdtempSync(join(tmpdir(), 'kubegate-fixtures-'));
  const identity = ['-c', 'user.name=kubegate', '-c', 'user.email=demo@kubegate.invalid'];
  const steps = [
    ['clone', printed.get('Repository') as string, '.'],
    ['commit', '--allow-empty', '-mChange'],
    ['push'],
  ];
  for (const args of steps) execFileSync('git', [...identity, ...args, '--quiet'], { cwd });
  rmSync(cwd, { recursive: true });
  const finished = async (): Promise<number> =>
    (await call(`${GITJOBS}/site/runs`)).items.filter(({ done }: { done: boolean }) => done).length;
  while ((await finished()) <= before) await sleep(200);
}

async function recordGitJob(name: string, afterTrigger?: () => Promise<void>): Promise<object> {
  const path = `${GITJOBS}/${name}`;
  await call(`${path}/runs/${(await call(`${path}/runs`)).items[0].id}?wait=60`);
  const key = `build-of-${name}`;
  const answer = await call(`${path}/trigger?wait=60`, { method: 'POST', headers: { 'idempotency-key': key } });
  await afterTrigger?.();
  await call(`${path}/trigger?wait=60`, { method: 'POST' });
  return {
    object: await call(path),
    runs: (await call(`${path}/runs`)).items,
    key,
    keyedRun: (answer.run ?? answer).id,
  };
}

async function recordCursor(orderBy: string): Promise<object> {
  const query = `fields=name&first=3${orderBy && `&orderBy=${orderBy}`}`;
  const { endCursor } = (await call(`/v1/nodes?${query}`)).pageInfo;
  return { query, after: endCursor, items: (await call(`/v1/nodes?${query}&after=${endCursor}`)).items };
}

try {
  const fixtures = {
    gitJobs: [await recordGitJob('site', pushAndWait), await recordGitJob('api-tests'), await recordGitJob('bad-url')],
    nodes: (
      await call(
        '/v1/nodes?fields=metadata.name,metadata.labels,status.capacity,status.allocatable,status.conditions.type,status.conditions.status,status.nodeInfo.kubeletVersion',
      )
    ).items,
    cursors: await Promise.all(ORDERS.map(recordCursor)),
  };
  mkdirSync('test/project/released', { recursive: true });
  writeFileSync(`test/project/released/${RELEASE}.json`, `${JSON.stringify(fixtures, null, 2)}\n`);
} finally {
  demo.kill();
  await once(demo, 'exit');
}
