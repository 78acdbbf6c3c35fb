import { chmodSync, mkdirSync, mkdtempSync, symlinkSync } from 'node:fs';
import { userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { findOnPath } from '../../src/sandbox/binaries.ts';
import { expandVariables } from '../../src/sandbox/kubelet/script.ts';
import { exec } from './exec.ts';
import { variablesOf } from './podSandbox.ts';
import { scratchFolders } from './scratch.ts';

/**
 * Gives the function that runs a Job's clone step outside a container, as a kubelet would start it. The shell and
 * tools are BusyBox's, as in the default image. Root runs it as the step's own user. Await it at the top of a file.
 */
export async function cloneStepRunner(cluster) {
  const busybox = findOnPath('busybox');
  if (!busybox) throw new Error('This test needs busybox.');
  const folder = scratchFolders()();
  for (const path of [dirname(folder), folder]) chmodSync(path, 0o755);
  const bin = join(folder, 'bin');
  mkdirSync(bin);
  await exec(busybox, ['--install', '-s', bin]);
  for (const program of ['git', 'ssh', 'ssh-keygen']) symlinkSync(findOnPath(program), join(bin, program));

  function emptyDir() {
    const path = mkdtempSync(join(folder, 'volume-'));
    chmodSync(path, 0o777);
    return path;
  }

  return async function runCloneStep({ metadata, spec }, checkout = emptyDir()) {
    const [{ command, env, securityContext }] = spec.template.spec.initContainers;
    const values = await variablesOf(cluster, metadata.namespace, { env });
    const [program, ...args] = command.map((word) => expandVariables(word, values));
    const {
      code = 0,
      stdout,
      stderr,
    } = await exec(join(bin, program), args, {
      cwd: checkout,
      env: { PATH: bin, TMPDIR: emptyDir(), ...Object.fromEntries(values) },
      ...(userInfo().uid === 0 && { uid: securityContext.runAsUser, gid: securityContext.runAsGroup }),
    }).catch((error) => error);
    return { code, output: stdout + stderr, checkout };
  };
}
