import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import type { Settings } from '../settings.ts';
import { sourceEnv } from './scripts.ts';
import type { Source } from './source.ts';

export interface GitOptions
  extends Pick<Settings, 'pollTimeoutSeconds' | 'scratchFolder' | 'proxyEnv' | 'strictHostKeys'> {
  /** The variables that come from the GitJob's Secret. */
  secrets: Record<string, string>;
  signal: AbortSignal;
}

export type GitResult = { output: string; failure?: undefined } | { failure: string; exitCode: number | null };

/** Enough for about 100,000 annotated tags. */
const MAX_OUTPUT_LENGTH = 16 * 1024 * 1024;
const MAX_COMPLAINT_LENGTH = 4096;

export async function requireGit(): Promise<void> {
  await promisify(execFile)('git', ['--version']).catch(() => {
    throw new Error('Cannot run git. Install it, and put it on the PATH.');
  });
}

/** Runs one of the git scripts in a private folder, within the poll's time. Throws only when the signal aborts. */
export async function runGit(script: string, args: string[], source: Source, options: GitOptions): Promise<GitResult> {
  const { secrets, pollTimeoutSeconds, signal } = options;
  const folder = await mkdtemp(join(resolve(options.scratchFolder), 'kubegate-poll-'));
  try {
    signal.throwIfAborted();
    // The ceiling keeps git from using the configuration of a repository that happens to hold the scratch folder.
    const place = { PATH: process.env.PATH, TMPDIR: folder, GIT_CEILING_DIRECTORIES: dirname(folder) };
    const child = spawn('sh', ['-c', script, 'poll', ...args], {
      cwd: folder,
      env: { ...place, ...options.proxyEnv, ...sourceEnv(source, options), ...secrets },
      stdio: ['ignore', 'pipe', 'pipe'],
      // A process group of its own, so that git's helpers and ssh can be ended with it.
      detached: true,
    });
    let [output, errors, stoppedFor] = ['', '', ''];
    const stop = (why: string): void => {
      stoppedFor ||= why;
      try {
        if (child.pid) process.kill(-child.pid, 'SIGKILL');
      } catch {
        // It has just ended by itself.
      }
    };
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      output += text;
      if (output.length > MAX_OUTPUT_LENGTH) stop('its list of refs is longer than 16 MiB');
    });
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      if (errors.length < MAX_OUTPUT_LENGTH / 64) errors += text;
    });
    const timer = setTimeout(stop, pollTimeoutSeconds * 1000, `no answer within ${pollTimeoutSeconds} s`);
    const abort = (): void => stop('the controller is stopping');
    signal.addEventListener('abort', abort);
    const [exitCode] = await once(child, 'close').finally(() => {
      clearTimeout(timer);
      signal.removeEventListener('abort', abort);
    });
    signal.throwIfAborted();
    if (exitCode === 0 && !stoppedFor) return { output };
    return { failure: stoppedFor || complaint(errors, secrets) || `git ended with code ${exitCode}`, exitCode };
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/**
 * Git's own words, without what differs from poll to poll. What the server said is left out: it could echo a
 * credential, or be any internal service's page.
 */
function complaint(stderr: string, secrets: Record<string, string>): string {
  const lines = stderr.split('\n').filter((line) => !/^(remote:|hint:|warning: filtering)/.test(line));
  let text = lines.join(' ');
  for (const secret of [secrets.GITJOB_PASSWORD?.trim(), secrets.GITJOB_BEARER_TOKEN?.trim()]) {
    if (secret) text = text.replaceAll(secret, '***');
  }
  // It is cut first, because the patterns below take quadratic time on text that an SSH server can choose.
  return text
    .slice(-MAX_COMPLAINT_LENGTH)
    .replace(/\/\/[^/\s:]*:[^/\s]*@/g, '//')
    .replace(/ after \d+ ms/, '')
    .replace(/[^\s"]*\/kubegate-poll-\w+\/[^/\s]+\//g, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}
