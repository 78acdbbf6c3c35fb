// Starts the programs under test, each in a process of its own, and talks to them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { request } from 'undici';

/** `plane.env` is added to its environment. */
export const startGateway = (plane, ...flags) =>
  start(
    plane,
    '../dist/cli/main.js',
    ['serve', '--kubeconfig', plane.kubeconfig, '--auth', 'token', '--port', '0', ...flags],
    plane.env,
  );

export const startMesh = (plane) =>
  start(plane, 'mesh.mjs', [], { CLUSTER: JSON.stringify({ ...plane, client: undefined, token: plane.tokens.admin }) });

export const startFloor = (plane, file) => start(plane, 'floor.mjs', [file]);

/** Gives the server to the work, and ends it afterwards. */
export async function using(starting, work) {
  const server = await starting;
  try {
    return await work(server);
  } finally {
    await server.stop();
  }
}

/** Runs a program until `stop`, or until this process ends. `crashed` rejects, with its last lines, if it ends sooner. */
export function launch(program, args, { env, cwd, heard = () => {} } = {}) {
  const child = spawn(program, args, {
    cwd,
    stdio: ['ignore', 'ignore', 'pipe'],
    env: { ...process.env, NODE_ENV: 'production', ...env },
  });
  const kill = () => child.kill('SIGKILL');
  process.on('exit', kill);
  const ended = once(child, 'exit').then(() => process.off('exit', kill));
  let lines = [];
  createInterface(child.stderr).on('line', (line) => {
    lines = [...lines.slice(-20), line];
    heard(line);
  });
  const crashed = ended.then(() => Promise.reject(new Error(`${program} ended:\n${lines.join('\n')}`)));
  crashed.catch(() => {});
  const read = (file) => readFileSync(`/proc/${child.pid}/${file}`, 'utf8');
  return {
    crashed,
    rssMb: () => Number(/VmRSS:\s+(\d+)/.exec(read('status'))[1]) / 1024,
    /** User and system time, of all threads. Linux counts it in hundredths of a second. */
    cpuMs: () =>
      read('stat')
        .split(') ')[1]
        .split(' ')
        .slice(11, 13)
        .reduce((sum, ticks) => sum + ticks * 10, 0),
    stop() {
      kill();
      return ended;
    },
  };
}

async function start(plane, script, args, env = {}) {
  const startedAt = performance.now();
  let server;
  const url = await new Promise((resolve, reject) => {
    const heard = (line) => line.includes('"msg":"ready"') && resolve(JSON.parse(line).url);
    server = launch(process.execPath, [fileURLToPath(new URL(script, import.meta.url)), ...args], { env, heard });
    server.crashed.catch(reject);
  });
  const headersFor = (token = plane.tokens.reader) => ({
    authorization: `Bearer ${token}`,
    'content-type': 'application/json',
  });

  async function bytes(query, variables, token) {
    const { body } = await request(`${url}/graphql`, {
      method: 'POST',
      headers: headersFor(token),
      body: JSON.stringify({ query, variables }),
    });
    return Buffer.from(await body.arrayBuffer());
  }
  const text = async (...args) => (await bytes(...args)).toString();

  return {
    ...server,
    url,
    bytes,
    readyMs: performance.now() - startedAt,
    headers: headersFor(),
    text,
    async data(...args) {
      const { data, errors } = JSON.parse(await text(...args));
      if (errors) throw new Error(`${script}: ${errors[0].message}`);
      return data;
    },
    /** The sum of the samples whose line starts so, and has that label. */
    async metric(start, label = '') {
      const samples = (await (await request(`${url}/metrics`)).body.text())
        .split('\n')
        .filter((line) => line.startsWith(start) && line.includes(label));
      return samples.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
    },
  };
}
