import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { messageOf } from '../base/errors.ts';
import { type DownloadOptions, downloadReleases } from './download.ts';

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

  return installOnce(`kubernetes-${version}`, (into) => {
    progress(`Installing Kubernetes ${version} and etcd into ${cacheFolder()} (once)`);
    return installControlPlane({ version, into, progress, signal });
  });
}

/** Takes the programs from conda-forge, or from the projects' own releases if that fails, as it can on Arm. */
export async function installControlPlane(options: DownloadOptions): Promise<void> {
  const { version, into, progress, signal } = options;
  if (!findConda()) return downloadReleases(options);
  const packages = [`kubernetes-server=${version}`, 'etcd'];
  if (version === KUBERNETES_VERSION) packages.push(`kubernetes-client=${version}`);
  try {
    await installFromConda(packages, PROGRAMS, into, signal);
  } catch (error) {
    signal?.throwIfAborted();
    progress("That failed with conda-forge. Trying the projects' own releases");
    await downloadReleases(options).catch((second) => {
      throw new Error(`${messageOf(error).trim()}\n${messageOf(second)}`);
    });
  }
}

/** A folder in the user's cache, which `install` fills the first time. It appears whole or not at all. */
export async function installOnce(name: string, install: (into: string) => Promise<void>): Promise<string> {
  const folder = join(cacheFolder(), name);
  if (existsSync(folder)) return folder;
  await mkdir(cacheFolder(), { recursive: true });
  const staging = await mkdtemp(join(cacheFolder(), 'install-'));
  try {
    await install(staging);
    // If another process got there first, its copy is as good.
    await rename(staging, folder).catch((error) => (existsSync(folder) ? undefined : Promise.reject(error)));
    return folder;
  } finally {
    await rm(staging, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Takes those of the programs that the packages have. They must be statically linked, as Go's are. */
export async function installFromConda(
  packages: string[],
  programs: string[],
  into: string,
  signal?: AbortSignal,
): Promise<void> {
  const conda = findConda();
  if (!conda) throw new Error('None of micromamba, mamba and conda is on the PATH.');
  const prefix = join(into, 'env');
  const args = ['create', '--yes', '--quiet', '--prefix', prefix, '--override-channels', '-c', 'conda-forge'];
  const running = promisify(execFile)(conda, [...args, ...packages], { signal });
  const closed = new Promise((resolve) => running.child.on('close', resolve));
  await running.catch(async (error) => {
    // An abort is reported before the program has stopped writing into the folder that is about to be removed.
    await closed;
    await rm(prefix, { recursive: true, force: true, maxRetries: 5 });
    throw new Error(`Cannot install ${packages.join(', ')} from conda-forge: ${error.stderr || error.message}`);
  });
  for (const program of programs.filter((name) => existsSync(join(prefix, 'bin', name)))) {
    await rename(join(prefix, 'bin', program), join(into, program));
  }
  await rm(prefix, { recursive: true });
}

export function findOnPath(program: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, program)).find((path) => existsSync(path));
}

export function findConda(): string | undefined {
  return ['micromamba', 'mamba', 'conda'].map(findOnPath).find(Boolean);
}

export function cacheFolder(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'kubegate');
}
