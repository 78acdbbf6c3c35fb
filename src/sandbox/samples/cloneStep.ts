import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Container } from '../../kube/builtins.ts';
import { CLONE_CONTAINER } from '../../plugins/gitjob/jobs.ts';
import { envOf, type Script } from '../kubelet/script.ts';

const TIMEOUT_MS = 60_000;

/**
 * The script of a GitJob's clone container, which really asks the repository for the commit: a poll lists only refs,
 * so this is where a hash that does not exist fails. The container's own command is not run, because whoever can
 * create a pod would then run commands on this machine.
 */
export async function cloneStep(
  container: Container,
  scratchFolder: string,
  signal: AbortSignal,
): Promise<Partial<Script> | undefined> {
  if (container.name !== CLONE_CONTAINER) return undefined;
  const env = envOf(container);
  const [repository = '', commit = ''] = [env.get('GITJOB_REPO'), env.get('COMMIT')];
  if (container.env?.some(({ name, valueFrom }) => valueFrom || name === 'GITJOB_CA_BUNDLE')) {
    return {
      log: [`Simulated: the demo clones nothing with a Secret or a CA bundle, and did not look for ${commit}.`],
    };
  }
  const folder = await mkdtemp(join(scratchFolder, 'clone-'));
  const options = {
    cwd: folder,
    signal,
    timeout: TIMEOUT_MS,
    env: {
      ...process.env,
      HOME: folder,
      XDG_CONFIG_HOME: folder,
      GIT_DIR: folder,
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_TERMINAL_PROMPT: '0',
      GIT_ALLOW_PROTOCOL: 'http:https:git',
      GIT_SSL_NO_VERIFY: env.get('GIT_SSL_NO_VERIFY'),
    },
  };
  const git = (...args: string[]): Promise<unknown> => promisify(execFile)('git', args, options);
  try {
    await git('init', '--quiet', '--bare');
    await git('fetch', '--quiet', '--depth=1', '--', repository, commit);
    return { log: [`Checked out ${commit}`] };
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string };
    return { exitCode: 128, log: (stderr || message).trim().split('\n') };
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
