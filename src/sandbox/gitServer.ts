import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir } from 'node:fs/promises';
import * as http from 'node:http';
import * as https from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';

export interface GitServerOptions {
  /** Holds the bare repositories. */
  folder: string;
  /** Default: 127.0.0.1. */
  address?: string;
  /** Default: plain HTTP. */
  tls?: { cert: string | Buffer; key: string | Buffer };
  /** Default: anyone may fetch and push. */
  auth?: { username: string; password: string };
  /** Sees each request first, and returns true when it has dealt with it. */
  intercept?: (request: http.IncomingMessage, response: http.ServerResponse) => boolean;
}

export interface GitServer {
  origin: string;
  /** Creates a repository with one commit of these files on its default branch, optionally tagged, and returns its URL. */
  create(name: string, files: Record<string, string>, branch?: string, tag?: string): Promise<string>;
  stop(): Promise<void>;
}

/** Serves fetches and pushes through git's own `http-backend`. */
export async function startGitServer(options: GitServerOptions): Promise<GitServer> {
  const { folder, address = '127.0.0.1', tls, auth, intercept } = options;
  await mkdir(folder, { recursive: true });
  const env = { PATH: process.env.PATH, HOME: folder, GIT_CONFIG_NOSYSTEM: '1' };
  const authorization = auth && `Basic ${Buffer.from(`${auth.username}:${auth.password}`).toString('base64')}`;
  const backends = new Set<Promise<void>>();

  const listener: http.RequestListener = (request, response) => {
    if (intercept?.(request, response)) return;
    if (authorization && request.headers.authorization !== authorization) {
      response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
      return;
    }
    const backend = runBackend(request, response, { ...env, GIT_PROJECT_ROOT: folder });
    backends.add(backend);
    void backend.then(() => backends.delete(backend));
  };
  const server = tls ? https.createServer(tls, listener) : http.createServer(listener);
  await once(server.listen(0, address), 'listening');
  const origin = `http${tls ? 's' : ''}://${address}:${(server.address() as AddressInfo).port}`;

  async function git(args: string[], input = ''): Promise<void> {
    const running = promisify(execFile)('git', args, { env, cwd: folder });
    running.child.stdin?.on('error', () => {}).end(input);
    await running;
  }

  return {
    origin,
    async create(name, files, branch = 'main', tag = undefined) {
      const path = join(folder, `${name}.git`);
      await git(['init', '--quiet', '--bare', `--initial-branch=${branch}`, path]);
      await git(['-C', path, 'fast-import', '--quiet'], firstCommit(files, branch));
      if (tag) await git(['-C', path, 'tag', tag, branch]);
      return `${origin}/${name}.git`;
    },
    async stop() {
      server.close();
      server.closeAllConnections();
      await Promise.all(backends);
    },
  };
}

function firstCommit(files: Record<string, string>, branch: string): string {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;
  return [
    `commit refs/heads/${branch}\ncommitter kubegate <demo@kubegate.invalid> ${Math.floor(Date.now() / 1000)} +0000\n`,
    data('Add the sample\n'),
    ...Object.entries(files).map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`),
  ].join('');
}

/** One CGI exchange. Resolves when the program has ended. */
async function runBackend(
  request: http.IncomingMessage,
  response: http.ServerResponse,
  env: NodeJS.ProcessEnv,
): Promise<void> {
  const [path, query] = (request.url ?? '').split('?');
  const child = spawn('git', ['-c', 'http.receivepack=true', '-c', 'receive.autogc=false', 'http-backend'], {
    stdio: ['pipe', 'pipe', 'ignore'],
    env: {
      ...env,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: request.headers['git-protocol']?.toString(),
      REQUEST_METHOD: request.method,
      PATH_INFO: path,
      QUERY_STRING: query,
      CONTENT_TYPE: request.headers['content-type'],
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
    },
  });
  request.pipe(child.stdin.on('error', () => {}));
  // With both its pipes closed the backend ends, and so do the programs that it started.
  response.on('close', () => [child.stdin, child.stdout].map((pipe) => pipe.destroy()));

  let head = Buffer.alloc(0);
  child.stdout.on('data', function readHead(chunk: Buffer) {
    head = Buffer.concat([head, chunk]);
    const end = head.indexOf('\r\n\r\n');
    if (end < 0) return;
    const lines = head.subarray(0, end).toString().split('\r\n');
    const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
    response.writeHead(Number.parseInt(Status, 10), headers).write(head.subarray(end + 4));
    child.stdout.off('data', readHead).pipe(response);
  });
  await once(child, 'close').catch(() => {});
  if (!response.headersSent) response.writeHead(500).end();
}
