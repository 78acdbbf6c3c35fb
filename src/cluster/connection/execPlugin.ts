import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import type { Cluster } from '@kubernetes/client-node';

export interface ExecConfig {
  apiVersion: string;
  command: string;
  args?: string[] | null;
  env?: { name: string; value: string }[] | null;
  installHint?: string;
  provideClusterInfo?: boolean;
}

export interface ExecStatus {
  token?: string;
  clientCertificateData?: string;
  clientKeyData?: string;
  expirationTimestamp?: string;
}

const TIMEOUT_SECONDS = 120;

/** Runs a credential plugin. client-node's runner cannot be stopped, and its errors can quote the plugin's token. */
export async function runExecPlugin(exec: ExecConfig, cluster: Cluster, signal: AbortSignal): Promise<ExecStatus> {
  const { apiVersion, command, installHint = '' } = exec;
  const spec = { interactive: false, cluster: exec.provideClusterInfo ? await clusterInfo(cluster) : undefined };
  const env = {
    ...process.env,
    ...Object.fromEntries((exec.env ?? []).map(({ name, value }) => [name, value])),
    KUBERNETES_EXEC_INFO: JSON.stringify({ apiVersion, kind: 'ExecCredential', spec }),
  };
  const running = promisify(execFile)(command, exec.args ?? [], { env, signal, timeout: TIMEOUT_SECONDS * 1000 });
  running.child.stdin?.end();
  const { stdout } = await running.catch(({ code, killed, stderr }) => {
    if (code === 'ENOENT') throw new Error(`${command} is not installed. ${installHint}`);
    throw new Error(`${command} ${killed ? `did not answer in ${TIMEOUT_SECONDS} s` : `failed (${code})`}. ${stderr}`);
  });
  const status = statusIn(stdout);
  if (!status?.token && !status?.clientCertificateData) throw new Error(`${command} printed no ExecCredential.`);
  return status;
}

function statusIn(output: string): ExecStatus | undefined {
  try {
    return JSON.parse(output).status;
  } catch {
    return undefined;
  }
}

async function clusterInfo({
  server,
  caData,
  caFile,
  tlsServerName,
  skipTLSVerify,
  proxyUrl,
}: Cluster): Promise<object> {
  return {
    server,
    'certificate-authority-data': caData ?? (caFile && (await readFile(caFile, 'base64'))),
    'tls-server-name': tlsServerName,
    'insecure-skip-tls-verify': skipTLSVerify,
    'proxy-url': proxyUrl,
  };
}
