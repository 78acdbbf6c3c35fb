/** Runs a kubeconfig's credential plugin, by client-go's ExecCredential protocol. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { z } from 'zod';
import { pause } from '../../base/backoff.ts';
import { parseYaml, withoutNulls } from '../configFile.ts';
import type { ExecSettings, ServerSettings } from './clusterConfig.ts';
import { fileOrData } from './transport.ts';

const execCredential = z.object({
  status: z.object({
    token: z.string().optional(),
    clientCertificateData: z.string().optional(),
    clientKeyData: z.string().optional(),
    expirationTimestamp: z.string().optional(),
  }),
});

export type ExecStatus = z.output<typeof execCredential>['status'];

export interface ExecOptions {
  /** Ends the plugin. */
  signal: AbortSignal;
  /** Gets each line of the plugin's standard error as it comes, since it may be a URL at which to sign in. */
  onMessage(line: string): void;
}

/** Long enough for a person to sign in with a browser. */
const TIMEOUT_MINUTES = 10;
const LINES_IN_ERROR = 10;

export async function runExecPlugin(
  exec: ExecSettings,
  cluster: ServerSettings,
  options: ExecOptions,
): Promise<ExecStatus> {
  const { apiVersion, command, args, interactiveMode } = exec;
  const interactive = interactiveMode !== 'Never' && process.stdin.isTTY === true;
  if (interactiveMode === 'Always' && !interactive) {
    throw new Error(`${command} has interactiveMode: Always, and standard input is not a terminal.`);
  }
  const spec = { interactive, cluster: exec.provideClusterInfo ? clusterInfo(cluster, exec) : undefined };
  const env = {
    ...process.env,
    ...Object.fromEntries(exec.env.map(({ name, value }) => [name, value])),
    KUBERNETES_EXEC_INFO: JSON.stringify({ apiVersion, kind: 'ExecCredential', spec }),
  };
  const child = spawn(command, args, {
    env,
    // On a terminal the plugin can prompt, as it does under kubectl.
    stdio: interactive ? ['inherit', 'pipe', 'inherit'] : ['ignore', 'pipe', 'pipe'],
    signal: options.signal,
    killSignal: 'SIGKILL',
  });
  const lastLines: string[] = [];
  if (child.stderr) {
    createInterface(child.stderr).on('line', (line) => {
      if (line.trim() === '') return;
      options.onMessage(line);
      if (lastLines.push(line) > LINES_IN_ERROR) lastLines.shift();
    });
  }
  const timer = setTimeout(
    () => child.emit('error', new Error(`${command} did not answer in ${TIMEOUT_MINUTES} minutes.`)),
    TIMEOUT_MINUTES * 60_000,
  );
  // A browser that the plugin opened inherits its standard error, so that stream may never close.
  const closed = new Promise((resolve) => child.on('close', resolve));
  const failed = new Promise<never>((_, reject) => child.on('error', reject));
  try {
    const finished = Promise.all([once(child, 'exit'), child.stdout ? text(child.stdout) : '']);
    const [[code, signal], output] = await Promise.race([finished, failed]);
    if (code === 0) return statusIn(output, command);
    await Promise.race([closed, pause(500)]);
    throw new Error(`${command} failed (${code ?? signal}). ${lastLines.join('\n')}`);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    throw new Error(`${command} is not installed. ${exec.installHint ?? ''}`);
  } finally {
    clearTimeout(timer);
    child.kill('SIGKILL');
    child.stdout?.destroy();
    // The pipe stays open so that such a browser can go on writing, but it must not keep the gateway running.
    (child.stderr as { unref?(): void } | null)?.unref?.();
  }
}

/** kubectl takes YAML as well as JSON. The error never quotes the output, which may be a token. */
function statusIn(output: string, command: string): ExecStatus {
  let status: ExecStatus | undefined;
  try {
    status = execCredential.parse(withoutNulls(parseYaml(output, 'failsafe')[0]?.toJS())).status;
  } catch {
    status = undefined;
  }
  if (!status?.token && !status?.clientCertificateData) throw new Error(`${command} printed no ExecCredential.`);
  if (Boolean(status.clientCertificateData) !== Boolean(status.clientKeyData)) {
    throw new Error(`${command} printed only one of clientCertificateData and clientKeyData.`);
  }
  return status;
}

function clusterInfo(cluster: ServerSettings, { clusterExtension }: ExecSettings): object {
  const ca = fileOrData(cluster.caFile, cluster.caData);
  return {
    server: cluster.server,
    'certificate-authority-data': ca && Buffer.from(ca).toString('base64'),
    'tls-server-name': cluster.tlsServerName,
    'insecure-skip-tls-verify': cluster.skipTLSVerify || undefined,
    'proxy-url': cluster.proxyUrl,
    config: clusterExtension ?? null,
  };
}
