import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { EnvHttpProxyAgent, fetch, type Response } from 'undici';
import { messageOf } from '../base/errors.ts';

const ETCD_VERSION = 'v3.6.4';

export interface DownloadOptions {
  version: string;
  into: string;
  progress: (message: string) => void;
  signal?: AbortSignal | undefined;
  /** Default: the two projects' own release sites. */
  sites?: { kubernetes: string; etcd: string };
  /** Shows a progress bar if it is a terminal. Default: standard error. */
  terminal?: Pick<NodeJS.WriteStream, 'isTTY' | 'write'>;
}

const SITES = { kubernetes: 'https://dl.k8s.io/release', etcd: 'https://github.com/etcd-io/etcd/releases/download' };
const BAR_WIDTH = 30;

/** Fetches the control plane's programs from their makers, checking each against its published SHA-256. */
export async function downloadReleases(options: DownloadOptions): Promise<void> {
  const { version, into, progress, signal, sites = SITES, terminal = process.stderr } = options;
  const arch = process.arch === 'x64' ? 'amd64' : process.arch;
  const dispatcher = new EnvHttpProxyAgent();

  async function get<T>(url: string, read: (response: Response) => Promise<T>): Promise<T> {
    try {
      const response = await fetch(url, { dispatcher, signal });
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      return await read(response);
    } catch (error) {
      const why = messageOf((error as Error).cause ?? error);
      throw new Error(`Cannot download ${url}: ${why}. Install micromamba, or set KUBEGATE_SANDBOX_BIN.`);
    }
  }

  async function download(url: string, sumsUrl: string): Promise<string> {
    const name = basename(url);
    progress(`Downloading ${name}`);
    // Kubernetes publishes a bare sum for each file, and etcd one list of sums and names.
    const lines = (await get(sumsUrl, (response) => response.text())).trim().split('\n');
    const [sum] = lines.map((line) => line.trim().split(/\s+/)).find(([, of = name]) => of === name) ?? [];
    if ((await get(url, (response) => save(response, join(into, name), terminal))) !== sum) {
      throw new Error(`The download of ${name} does not match its published checksum.`);
    }
    return join(into, name);
  }

  try {
    for (const program of ['kube-apiserver', 'kube-controller-manager', 'kubectl']) {
      const url = `${sites.kubernetes}/v${version}/bin/linux/${arch}/${program}`;
      await download(url, `${url}.sha256`);
    }
    const [site, release] = [`${sites.etcd}/${ETCD_VERSION}`, `etcd-${ETCD_VERSION}-linux-${arch}`];
    const archive = await download(`${site}/${release}.tar.gz`, `${site}/SHA256SUMS`);
    const flags = ['--no-same-owner', '--strip-components=1'];
    await promisify(execFile)('tar', ['-xzf', archive, '-C', into, ...flags, `${release}/etcd`]);
    await rm(archive);
  } finally {
    await dispatcher.destroy();
  }
}

/** Gives the SHA-256 of what it wrote. */
async function save(response: Response, path: string, terminal: DownloadOptions['terminal']): Promise<string> {
  const hash = createHash('sha256');
  const total = terminal?.isTTY ? Number(response.headers.get('content-length')) : 0;
  let received = 0;
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for await (const chunk of response.body ?? []) {
      hash.update(chunk);
      received += chunk.length;
      if (total) terminal?.write(`\r[${'#'.repeat(Math.min(1, received / total) * BAR_WIDTH).padEnd(BAR_WIDTH)}]`);
      yield chunk;
    }
  }
  try {
    await pipeline(chunks, createWriteStream(path, { mode: 0o755 }));
  } finally {
    if (total) terminal?.write('\n');
  }
  return hash.digest('hex');
}
