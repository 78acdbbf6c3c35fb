import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pause } from '../../../src/base/backoff.ts';
import { exec } from '../../support/exec.ts';
import { tool } from '../../support/tools.ts';
import { PRODUCT } from './images.ts';

/**
 * Installs or upgrades the chart with Helm, as the release `kubegate` in this namespace, with the image that was built.
 * Gives the URL of its Service once that answers.
 */
export async function installChart({ kubeconfig, folder, bin }, namespace, values) {
  const helm = await tool('helm', { KUBECONFIG: kubeconfig, HOME: folder });
  const kubectl = async (...args) => {
    const common = [`--kubeconfig=${kubeconfig}`, `--cache-dir=${folder}/kubectl-cache`, `--namespace=${namespace}`];
    return (await exec(join(bin, 'kubectl'), [...common, ...args])).stdout;
  };
  const file = join(folder, `${namespace}-values.json`);
  writeFileSync(file, JSON.stringify({ image: PRODUCT, ...values }));
  const flags = [`--namespace=${namespace}`, '--create-namespace', `--values=${file}`, '--wait', '--timeout=150s'];
  await helm('upgrade', '--install', 'kubegate', 'deploy/chart', ...flags).catch(async (error) => {
    throw new Error(`${error.message}\n${await kubectl('get', 'pods', '--output=jsonpath={.items[*].status}')}`);
  });
  const url = `http://${await kubectl('get', 'service/kubegate', '--output=jsonpath={.spec.clusterIP}')}`;
  // kube-proxy learns of a ready pod a moment after Helm does.
  for (let tries = 1; ; tries++) {
    try {
      await fetch(`${url}/readyz`, { signal: AbortSignal.timeout(2000) });
      return url;
    } catch (error) {
      if (tries === 100) throw error;
      await pause(300);
    }
  }
}
