import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { quote } from '../../../../errors.ts';
import type { Settings } from '../settings.ts';
import { POLL_SCRIPT, sourceEnv } from './scripts.ts';
import { type Source, SourceError } from './source.ts';

export interface PollOptions extends Pick<Settings, 'pollTimeoutSeconds' | 'scratchFolder' | 'proxyEnv'> {
  secrets: Record<string, string>;
  signal: AbortSignal;
}

const MAX_OUTPUT_LENGTH = 256 * 1024;

/** Asks the repository which commit its branch, its HEAD or the revision is. Throws a SourceError if it cannot say. */
export async function findCommit(source: Source, options: PollOptions): Promise<string> {
  const { branch, revision } = source;
  const names = refsFor(source).flatMap((ref) => [`${ref}^{}`, ref]);
  const lines = (await lsRemote(source, names, options)).matchAll(/^([\da-f]{40}|[\da-f]{64})\t(.+)$/gm);
  const commits = new Map([...lines].map(([, commit, ref]) => [ref, commit]));
  // A repository lists only refs, so whether it has a commit given by its hash shows in the clone step.
  const hash = revision && /^[\da-f]{7,64}$/i.test(revision) ? revision.toLowerCase() : undefined;
  const named = names.map((name) => commits.get(name)).find(Boolean);
  const commit = hash && hash.length >= 40 ? hash : (named ?? hash);
  if (commit) return commit;
  const missing = branch ? `branch ${quote(branch)}` : revision ? `revision ${quote(revision)}` : 'default branch';
  throw new SourceError(`The repository ${source.url} has no ${missing}`);
}

export async function requireGit(): Promise<void> {
  await promisify(execFile)('git', ['--version']).catch(() => {
    throw new Error('Cannot run git. Install it, and put it on the PATH.');
  });
}

function refsFor({ branch, revision }: Source): string[] {
  const name = branch ?? revision ?? 'HEAD';
  if (name === 'HEAD' || name.startsWith('refs/')) return [name];
  return branch ? [`refs/heads/${name}`] : [`refs/tags/${name}`, `refs/heads/${name}`];
}

async function lsRemote(source: Source, names: string[], options: PollOptions): Promise<string> {
  const { secrets, pollTimeoutSeconds, signal } = options;
  const folder = await mkdtemp(join(resolve(options.scratchFolder), 'kubegate-poll-'));
  try {
    signal.throwIfAborted();
    // The ceiling keeps git from using the configuration of a repository that happens to hold the scratch folder.
    const place = { PATH: process.env.PATH, TMPDIR: folder, GIT_CEILING_DIRECTORIES: dirname(folder) };
    const child = spawn('sh', ['-c', POLL_SCRIPT, 'poll', ...names], {
      cwd: folder,
      env: { ...place, ...options.proxyEnv, ...sourceEnv(source), ...secrets },
      stdio: ['ignore', 'pipe', 'pipe'],
      // A process group of its own, so that git's helpers and ssh can be ended with it.
      detached: true,
    });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (text: string) => {
        if (output[name].length < MAX_OUTPUT_LENGTH) output[name] += text;
      });
    }
    let timedOut = false;
    const kill = (): void => {
      timedOut = true;
      try {
        if (child.pid) process.kill(-child.pid, 'SIGKILL');
      } catch {
        // It has just ended by itself.
      }
    };
    const timer = setTimeout(kill, pollTimeoutSeconds * 1000);
    signal.addEventListener('abort', kill);
    const [code] = await once(child, 'close').finally(() => {
      clearTimeout(timer);
      signal.removeEventListener('abort', kill);
    });
    signal.throwIfAborted();
    if (code === 0) return output.stdout;
    const why = timedOut ? `no answer within ${pollTimeoutSeconds} s` : complaint(output.stderr, secrets);
    throw new SourceError(`Cannot poll ${source.url}: ${why || `git ended with code ${code}`}`);
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/**
 * Git's own words, without what differs from poll to poll. What the server said is left out: it could echo a
 * credential, or be any internal service's page.
 */
function complaint(stderr: string, secrets: Record<string, string>): string {
  const lines = stderr.split('\n').filter((line) => !line.startsWith('remote:'));
  let text = lines.join(' ');
  const password = secrets.GITJOB_PASSWORD?.trim();
  if (password) text = text.replaceAll(password, '***');
  return text
    .replace(/\/\/[^/\s]*:[^/\s]*@/g, '//')
    .replace(/ after \d+ ms/, '')
    .replace(/[^\s"]*\/kubegate-poll-\w+\/[^/\s]+\//g, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}
