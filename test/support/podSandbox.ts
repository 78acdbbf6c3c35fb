import { existsSync, mkdirSync, readdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SECRETS } from '../../src/kube/builtins.ts';
import { findOnPath } from '../../src/sandbox/binaries.ts';
import { expandVariables } from '../../src/sandbox/kubelet/script.ts';
import { exec } from './exec.ts';
import { scratchFolders } from './scratch.ts';
import { tool } from './tools.ts';

/** A container's variables, as a kubelet works them out. */
export async function variablesOf(cluster, namespace, { env = [] }) {
  const values = new Map();
  for (const { name, value = '', valueFrom } of env) {
    const from = valueFrom?.secretKeyRef;
    const stored = from && (await cluster.get(SECRETS, { namespace, name: from.name })).data[from.key];
    if (!from) values.set(name, expandVariables(value, values));
    else if (stored) values.set(name, Buffer.from(stored, 'base64').toString());
  }
  return values;
}

/**
 * Gives a `script` for the simulated kubelet that really runs each container, under bubblewrap: with its own root, user,
 * variables and volumes. Every image is BusyBox with this machine's git and ssh. Await it at the top of a file.
 */
export async function podSandbox(cluster) {
  const bwrap = await tool('bwrap');
  const busybox = findOnPath('busybox');
  if (!busybox) throw new Error('This test needs busybox.');
  const image = scratchFolders()({ passwd: 'root:x:0:0::/root:/bin/sh\nnobody:x:65534:65534::/:/bin/false\n' });
  mkdirSync(join(image, 'bin'));
  await exec(busybox, ['--install', '-s', join(image, 'bin')]);
  for (const program of ['git', 'ssh', 'ssh-keygen']) symlinkSync(findOnPath(program), join(image, 'bin', program));
  const system = [
    '/usr',
    '/bin',
    '/etc/ssl',
    realpathSync(busybox),
    ...readdirSync('/').flatMap((name) => (/^lib/.test(name) ? `/${name}` : [])),
  ];

  function mount(pod, { name, mountPath, subPath = '', readOnly }) {
    const folder = join(image, pod.metadata.uid, name);
    if (!existsSync(folder)) {
      mkdirSync(folder, { recursive: true });
      for (const { path, fieldRef } of pod.spec.volumes.find((each) => each.name === name).downwardAPI?.items ?? []) {
        writeFileSync(join(folder, path), pod.metadata.annotations[fieldRef.fieldPath.split("'")[1]]);
      }
    }
    return [readOnly ? '--ro-bind' : '--bind', join(folder, subPath), mountPath];
  }

  return async function script(pod, container) {
    const values = await variablesOf(cluster, pod.metadata.namespace, container);
    const { runAsUser = 0, readOnlyRootFilesystem } = { ...pod.spec.securityContext, ...container.securityContext };
    // The tokens that admission adds are not simulated.
    const mounts = container.volumeMounts.filter(({ name }) => !name.startsWith('kube-api-access'));
    const args = [
      ['--unshare-user', '--die-with-parent', '--new-session', '--uid', `${runAsUser}`, '--dev', '/dev'],
      system.map((path) => ['--ro-bind', path, path]),
      ['--ro-bind', join(image, 'bin'), '/image/bin', '--ro-bind', join(image, 'passwd'), '/etc/passwd'],
      mounts.map((each) => mount(pod, each)),
      readOnlyRootFilesystem ? ['--remount-ro', '/'] : [],
      ['--chdir', container.workingDir ?? '/', '--clearenv', '--setenv', 'PATH', '/image/bin'],
      [...values].map((variable) => ['--setenv', ...variable]),
      ['--', ...[...container.command, ...(container.args ?? [])].map((word) => expandVariables(word, values))],
    ];
    const { code, output } = await bwrap(...args.flat(2)).then(
      (stdout) => ({ code: 0, output: stdout }),
      (error) => ({ code: error.code, output: error.stdout + error.stderr }),
    );
    return { exitCode: code, seconds: 0, log: output.replace(/\n$/, '').split('\n') };
  };
}
