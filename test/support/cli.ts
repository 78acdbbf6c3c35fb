import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { expect, vi } from 'vitest';
import { cleanUp } from './gateway.ts';

const BIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** Starts the built `kubegate`, which sees no kubeconfig of the user's, and ends it after the test. */
export function startCli(args, { env, bin = BIN, nodeFlags = [], cwd, detached } = {}) {
  const { KUBERNETES_SERVICE_HOST: _, ...inherited } = process.env;
  const child = spawn(process.execPath, [...nodeFlags, bin, ...args], {
    cwd,
    detached,
    env: { ...inherited, KUBECONFIG: '/nonexistent/kubeconfig', ...env },
  });
  const cli = {
    child,
    stdout: '',
    stderr: '',
    /** Resolves with the exit code, or the signal's name. */
    exited: once(child, 'close').then(([code, signal]) => code ?? signal),
    /** Waits for the pattern in the output, and gives the match. */
    async printed(pattern) {
      const match = () => pattern.exec(cli.stdout + cli.stderr);
      await vi.waitUntil(() => Boolean(match()) || (child.exitCode ?? child.signalCode) !== null, { timeout: 240_000 });
      expect(cli.stdout + cli.stderr).toMatch(pattern);
      return match();
    },
  };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      cli[name] += text;
    });
  }
  cleanUp(async () => {
    child.kill();
    await cli.exited;
  });
  return cli;
}

/** Runs `kubegate` to its end. */
export async function runCli(args, options) {
  const cli = startCli(args, options);
  return { code: await cli.exited, stdout: cli.stdout, stderr: cli.stderr };
}

/** `kubegate serve` on a free port, once it is ready. */
export async function serveCli(args, options) {
  const cli = startCli(['serve', '--port', '0', ...args], options);
  const [, url] = await cli.printed(/"url":"([^"]+)".*"msg":"ready"/);
  return Object.assign(cli, { url });
}
