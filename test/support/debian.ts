// Programs from the machine's own package manager, on Debian and its derivatives.
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder, findOnPath } from '../../src/sandbox/binaries.ts';
import { exec } from './exec.ts';

const INSTALL = ['install', '--yes', '-qq', '--no-install-recommends'];

/** Takes packages by the name of a program that each has, and gives those whose program is not on the PATH. */
export const missingPackages = (packages) =>
  Object.entries(packages).flatMap(([program, name]) => (findOnPath(program) ? [] : name));

/** Installs packages on the machine, which takes root. */
export async function installPackages(packages) {
  if (packages.length === 0) return;
  requireApt(packages);
  console.error(`Installing the system packages ${packages.join(', ')}`);
  mkdirSync(cacheFolder(), { recursive: true });
  // apt fails when it finds another apt at work, and `npm test` and `npm run test:node` may start together.
  const inTurn = (...args) => run('flock', join(cacheFolder(), 'apt.lock'), 'apt-get', ...args);
  await inTurn('update', '-qq');
  await inTurn(...INSTALL, ...packages);
}

/** Unpacks packages into a folder, with those of their dependencies that the machine lacks. Any user can do that. */
export async function unpackPackages(packages, into) {
  requireApt(packages);
  console.error(`Unpacking ${packages.join(', ')} into ${cacheFolder()} (once)`);
  const state = join(into, 'apt');
  const archives = join(state, 'archives');
  for (const folder of ['lists', 'archives']) mkdirSync(join(state, folder, 'partial'), { recursive: true });
  const settings = [`Dir::State::Lists=${state}/lists`, `Dir::Cache=${state}`, 'Debug::NoLocking=true'];
  const apt = (...args) => run('apt-get', ...settings.flatMap((setting) => ['-o', setting]), ...args);
  await apt('update', '-qq');
  await apt(...INSTALL, '--download-only', '--reinstall', ...packages);
  for (const file of readdirSync(archives).filter((name) => name.endsWith('.deb'))) {
    await run('dpkg', '--extract', join(archives, file), into);
  }
  rmSync(state, { recursive: true });
}

function requireApt(packages) {
  if (findOnPath('apt-get')) return;
  throw new Error(`These tests need what Debian calls ${packages.join(', ')}. Install that, and put it on the PATH.`);
}

const run = (program, ...args) =>
  exec(program, args, { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }, maxBuffer: 1 << 26 });
