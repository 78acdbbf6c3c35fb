// Starts the programs under test, each in a process of its own, and talks to them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { request } from 'undici';

export const startGateway = (plane, ...flags) =>
  start(plane, '../dist/cli/main.js', [
    'serve',
    '--kubeconfig',
    plane.kubeconfig,
    '--auth',
    'token',
    '--port',
    '0',
    ...flags,
  ]);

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

async function start(plane, script, args, env = {}) {
  const startedAt = performance.now();
  const child = spawn(process.execPath, [fileURLToPath(new URL(script, import.meta.url)), ...args], {
    stdio: ['ignore', 'ignore', 'pipe'],
    env: { ...process.env, NODE_ENV: 'production', ...env },
  });
  const kill = () => child.kill('SIGKILL');
  process.on('exit', kill);
  const ended = once(child, 'exit').then(() => process.off('exit', kill));
  const lines = [];
  const url = await new Promise((resolve, reject) => {
    createInterface(child.stderr).on('line', (line) =>
      line.includes('"msg":"ready"') ? resolve(JSON.parse(line).url) : lines.push(line),
    );
    ended.then(() => reject(new Error(`${script} ended:\n${lines.slice(-20).join('\n')}`)));
  });
  const headersFor = (token = plane.tokens.reader) => ({
    authorization: `Bearer ${token}`,
    'content-type': 'application/json',
  });

  async function text(query, variables, token) {
    const { body } = await request(`${url}/graphql`, {
      method: 'POST',
      headers: headersFor(token),
      body: JSON.stringify({ query, variables }),
    });
    return body.text();
  }

  return {
    url,
    pid: child.pid,
    readyMs: performance.now() - startedAt,
    headers: headersFor(),
    text,
    async data(...args) {
      const { data, errors } = JSON.parse(await text(...args));
      if (errors) throw new Error(`${script}: ${errors[0].message}`);
      return data;
    },
    /** The sum of the samples whose line starts so. */
    async metric(start) {
      const samples = (await (await request(`${url}/metrics`)).body.text())
        .split('\n')
        .filter((line) => line.startsWith(start));
      return samples.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
    },
    rssMb: () => Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))[1]) / 1024,
    stop: () => kill() && ended,
  };
}
