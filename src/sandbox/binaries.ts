import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { downloadReleases } from './download.ts';

export const KUBERNETES_VERSION = '1.34.3';

const PROGRAMS = ['etcd', 'kube-apiserver', 'kube-controller-manager', 'kubectl'];

export type Progress = (message: string) => void;

/** The folder that holds the control plane's programs, installing them into the user's cache folder once. */
export async function findBinaries(version: string, progress: Progress, signal?: AbortSignal): Promise<string> {
  const chosen = process.env.KUBEGATE_SANDBOX_BIN;
  if (chosen && version === KUBERNETES_VERSION) {
    const missing = PROGRAMS.filter((program) => program !== 'kubectl' && !existsSync(join(chosen, program)));
    if (missing.length > 0) throw new Error(`KUBEGATE_SANDBOX_BIN (${chosen}) lacks ${missing.join(', ')}.`);
    return chosen;
  }
  if (process.platform !== 'linux')
    throw new Error('The sandbox runs on Linux only. Elsewhere, use docker compose up.');

  const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'kubegate');
  const bin = join(cache, `kubernetes-${version}`);
  if (existsSync(bin)) return bin;

  await mkdir(cache, { recursive: true });
  const staging = await mkdtemp(join(cache, 'install-'));
  try {
    const staged = join(staging, 'bin');
    await mkdir(staged);
    const conda = ['micromamba', 'mamba', 'conda'].find(onPath);
    progress(`Installing Kubernetes ${version} and etcd into ${cache} (once)`);
    if (conda) await installFromConda(conda, version, staging, signal);
    else await downloadReleases({ version, into: staged, signal });
    // The folder appears whole or not at all. If another process got there first, its copy is as good.
    await rename(staged, bin).catch((error) => (existsSync(bin) ? undefined : Promise.reject(error)));
    return bin;
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

async function installFromConda(conda: string, version: string, staging: string, signal?: AbortSignal): Promise<void> {
  const prefix = join(staging, 'env');
  const packages = [`kubernetes-server=${version}`, 'etcd'];
  if (version === KUBERNETES_VERSION) packages.push(`kubernetes-client=${version}`);
  const args = ['create', '--yes', '--quiet', '--prefix', prefix, '--override-channels', '-c', 'conda-forge'];
  await promisify(execFile)(conda, [...args, ...packages], { signal });
  for (const program of PROGRAMS.filter((name) => existsSync(join(prefix, 'bin', name)))) {
    await rename(join(prefix, 'bin', program), join(staging, 'bin', program));
  }
}

function onPath(program: string): boolean {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)));
}
