import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { EnvHttpProxyAgent, fetch, type Response } from 'undici';

const ETCD_VERSION = 'v3.6.4';

export interface DownloadOptions {
  version: string;
  into: string;
  signal?: AbortSignal | undefined;
  /** Default: the two projects' own release sites. */
  sites?: { kubernetes: string; etcd: string };
}

const SITES = { kubernetes: 'https://dl.k8s.io/release', etcd: 'https://github.com/etcd-io/etcd/releases/download' };

/** Fetches the control plane's programs from their makers, checking each against its published SHA-256. */
export async function downloadReleases({ version, into, signal, sites = SITES }: DownloadOptions): Promise<void> {
  const arch = process.arch === 'x64' ? 'amd64' : process.arch;
  const dispatcher = new EnvHttpProxyAgent();
  const get = async (url: string): Promise<Response> => {
    const response = await fetch(url, { dispatcher, signal }).catch((error) => {
      throw new Error(
        `Cannot download ${url}: ${error.cause?.message ?? error.message}. Set KUBEGATE_SANDBOX_BIN instead.`,
      );
    });
    if (!response.ok) throw new Error(`Cannot download ${url}: HTTP ${response.status}.`);
    return response;
  };

  for (const program of ['kube-apiserver', 'kube-controller-manager', 'kubectl']) {
    const url = `${sites.kubernetes}/v${version}/bin/linux/${arch}/${program}`;
    const sum = await (await get(`${url}.sha256`)).text();
    await save(await get(url), join(into, program), sum);
  }

  const release = `etcd-${ETCD_VERSION}-linux-${arch}`;
  const sums = await (await get(`${sites.etcd}/${ETCD_VERSION}/SHA256SUMS`)).text();
  const sum = sums.split('\n').find((line) => line.endsWith(`${release}.tar.gz`)) ?? '';
  const archive = join(into, 'etcd.tar.gz');
  await save(await get(`${sites.etcd}/${ETCD_VERSION}/${release}.tar.gz`), archive, sum);
  await promisify(execFile)('tar', ['-xzf', archive, '-C', into, '--strip-components=1', `${release}/etcd`]);
  await rm(archive);
}

async function save(response: Response, path: string, sumLine: string): Promise<void> {
  const hash = createHash('sha256');
  const total = Number(response.headers.get('content-length'));
  let received = 0;
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for await (const chunk of response.body ?? []) {
      hash.update(chunk);
      received += chunk.length;
      if (total && process.stderr.isTTY) {
        const bar = '#'.repeat(Math.floor((30 * received) / total)).padEnd(30);
        process.stderr.write(`\r[${bar}] ${basename(path)}${received === total ? '\n' : ''}`);
      }
      yield chunk;
    }
  }
  await pipeline(chunks, createWriteStream(path, { mode: 0o755 }));
  if (hash.digest('hex') !== sumLine.trim().split(/\s/)[0]) {
    throw new Error(`The download of ${basename(path)} does not match its published checksum.`);
  }
}
