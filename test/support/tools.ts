import { join } from 'node:path';
import { findOnPath, installFromConda, installOnce } from '../../src/sandbox/binaries.ts';
import { exec } from './exec.ts';

const PACKAGES = {
  traefik: 'traefik=3',
  bwrap: 'bubblewrap',
  nginx: 'nginx=1',
  helm: 'kubernetes-helm=4',
  'docker-compose': 'docker-compose=5',
};

/** A function that runs the program and gives its output. It comes from the PATH, or else once from conda-forge. */
export async function tool(program, env) {
  const path = await toolPath(program);
  return async (...args) => (await exec(path, args, { env: { ...process.env, ...env }, maxBuffer: 1 << 26 })).stdout;
}

export async function toolPath(program) {
  return findOnPath(program) ?? join(await install(program), program === 'nginx' ? 'sbin' : '', program);
}

function install(program) {
  // nginx is linked dynamically, so the two folders beside `bin` are taken whole.
  const [taken, below] = program === 'nginx' ? [['../sbin', '../lib'], 'bin'] : [[program], ''];
  return installOnce(program, (into) => installFromConda([PACKAGES[program]], taken, join(into, below))).catch(
    (error) => {
      throw new Error(`This test needs ${program}. Put it, or micromamba, on the PATH. ${error.message}`);
    },
  );
}
