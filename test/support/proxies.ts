// Real reverse proxies on loopback. Each function gives the proxy's origin, once `{origin}{prefix}/healthz` answers.
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { vi } from 'vitest';
import { freePorts } from '../../src/sandbox/process.ts';
import { cleanUp } from './gateway.ts';
import { toolPath } from './tools.ts';

async function start(program, args, origin, prefix = '') {
  const child = spawn(program, args, { stdio: ['ignore', 'ignore', 'pipe'], env: { PATH: process.env.PATH } });
  const complaint = text(child.stderr);
  cleanUp(() => void child.kill('SIGKILL'));
  const answers = () =>
    fetch(`${origin}${prefix}/healthz`).then(
      ({ ok }) => ok,
      () => false,
    );
  await vi.waitUntil(() => child.exitCode !== null || answers(), { timeout: 60_000 });
  if (child.exitCode !== null) throw new Error(`${program} did not start: ${await complaint}`);
  return origin;
}

/** With a `prefix`, Traefik strips it, as an Ingress with a StripPrefix middleware does. */
export async function traefikBefore({ url }, folder, { prefix = '', passHostHeader = true } = {}) {
  const [port] = await freePorts(1);
  const file = join(folder, `traefik-${port}.yaml`);
  const http = {
    routers: {
      gate: { rule: `PathPrefix(\`${prefix || '/'}\`)`, middlewares: prefix ? ['strip'] : undefined, service: 'gate' },
    },
    middlewares: prefix ? { strip: { stripPrefix: { prefixes: [prefix] } } } : undefined,
    services: { gate: { loadBalancer: { servers: [{ url }], passHostHeader } } },
  };
  writeFileSync(file, JSON.stringify({ http }));
  return start(
    await toolPath('traefik'),
    traefikFlags(port, [`file.filename=${file}`]),
    `http://127.0.0.1:${port}`,
    prefix,
  );
}

/** Traefik as the Ingress controller of one namespace, whose Ingress must have the host `localhost`. */
export async function traefikForIngresses({ server, certFile, tokens }, namespace) {
  const [port] = await freePorts(1);
  const settings = {
    endpoint: server,
    token: tokens.admin,
    certAuthFilePath: certFile,
    namespaces: namespace,
    allowExternalNameServices: true,
  };
  const provider = Object.entries(settings).map(([name, value]) => `kubernetesIngress.${name}=${value}`);
  return start(await toolPath('traefik'), traefikFlags(port, provider), `http://localhost:${port}`);
}

const traefikFlags = (port, provider) => [
  `--entryPoints.web.address=127.0.0.1:${port}`,
  ...provider.map((setting) => `--providers.${setting}`),
  '--global.checkNewVersion=false',
  '--global.sendAnonymousUsage=false',
];

/** `directives` stand beside `proxy_pass`. nginx runs as one process of the test's own user, which is the hardest to tell. */
export async function nginxBefore({ url }, folder, directives = '') {
  const [port] = await freePorts(1);
  const file = join(folder, `nginx-${port}.conf`);
  const paths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (each) => `${each}_temp_path ${file}.${each};`,
  );
  const server = `server { listen 127.0.0.1:${port}; location / { proxy_pass ${url}; ${directives} } }`;
  const main = `user ${userInfo().username}; daemon off; master_process off; pid ${file}.pid; error_log stderr; events {}`;
  writeFileSync(file, `${main} http { access_log off; ${paths.join(' ')} ${server} }`);
  return start(await toolPath('nginx'), ['-e', 'stderr', '-p', folder, '-c', file], `http://127.0.0.1:${port}`);
}
