/** Finds and merges kubeconfig files as kubectl does, and turns one of their contexts into a ClusterConfig. */
import { X509Certificate } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { homedir } from 'node:os';
import { delimiter, join, resolve, sep } from 'node:path';
import { messageOf } from '../../base/errors.ts';
import { checkKeyPair } from '../../base/keyPair.ts';
import { travelsInClear } from '../../base/loopback.ts';
import type { ClusterConfig, ServerSettings, UserSettings } from './clusterConfig.ts';
import { impersonationHeaders } from './credential.ts';
import { type ClusterEntry, KubeconfigFile, type UserEntry } from './kubeconfigFile.ts';
import { fileOrData } from './transport.ts';

export type { ClusterConfig };

export interface KubeconfigOptions {
  kubeconfig?: string | undefined;
  context?: string | undefined;
}

/** The merged contents of one or more kubeconfig files. */
export interface Kubeconfig {
  /** The files' paths, for messages. */
  where: string;
  currentContext: string | undefined;
  contexts: readonly string[];
  /** Throws if the context is missing, or if it names something that cannot be used. */
  resolve(context: string): ClusterConfig;
}

export function inPod(): boolean {
  return Boolean(process.env.KUBERNETES_SERVICE_HOST);
}

/** Finds the cluster as kubectl does: the flag, `KUBECONFIG`, `~/.kube/config`, then the pod's service account. */
export function loadClusterConfig(options: KubeconfigOptions): ClusterConfig {
  const files = readKubeconfig(options);
  if (files) return files.resolve(options.context ?? currentContextOf(files));
  if (inPod()) return fromServiceAccount();
  throw noKubeconfig(options);
}

/** The paths at which kubectl would look. They need not exist. */
export function kubeconfigPaths({ kubeconfig }: KubeconfigOptions): string[] {
  if (kubeconfig) return [kubeconfig];
  const listed = process.env.KUBECONFIG?.split(delimiter).filter(Boolean) ?? [];
  return listed.length > 0 ? listed : [join(homedir(), '.kube', 'config')];
}

/** Gives undefined when there is no file at any of the default paths. */
export function readKubeconfig(options: KubeconfigOptions): Kubeconfig | undefined {
  const files = kubeconfigPaths(options)
    .filter((path) => options.kubeconfig || existsSync(path))
    .map((path) => new KubeconfigFile(path));
  if (files.length === 0) return undefined;
  const where = files.map(({ path }) => path).join(', ');
  const contexts = [...new Set(files.flatMap((file) => file.contextNames))];
  return {
    where,
    // To kubectl, a missing current-context is the name "", which a context can have.
    currentContext: files.map((file) => file.currentContext).find(Boolean) ?? contexts.find((name) => name === ''),
    contexts,
    resolve: (context) => resolveContext(files, context, (problem) => new Error(`The kubeconfig ${where} ${problem}`)),
  };
}

export function currentContextOf({ currentContext, where }: Kubeconfig): string {
  if (currentContext === undefined) throw new Error(`The kubeconfig ${where} has no current-context. Pass --context.`);
  return currentContext;
}

export function noKubeconfig(options: KubeconfigOptions): Error {
  const paths = kubeconfigPaths(options).join(' or ');
  return new Error(`No kubeconfig at ${paths}. Pass --kubeconfig, or try "kubegate demo".`);
}

/** `root` is where the pod's file system is. */
export function fromServiceAccount(root = ''): ClusterConfig {
  const inFolder = (name: string): string => `${root}/var/run/secrets/kubernetes.io/serviceaccount/${name}`;
  const [tokenFile, namespaceFile] = [inFolder('token'), inFolder('namespace')];
  if (!existsSync(tokenFile)) throw new Error(`No kubeconfig, and no service account token at ${tokenFile}.`);
  const { KUBERNETES_SERVICE_HOST: host = '', KUBERNETES_SERVICE_PORT: port = '443' } = process.env;
  return {
    cluster: { server: `https://${isIPv6(host) ? `[${host}]` : host}:${port}`, caFile: inFolder('ca.crt') },
    user: { tokenFile },
    namespace: existsSync(namespaceFile) ? readFileSync(namespaceFile, 'utf8').trim() : undefined,
    impersonation: {},
  };
}

function resolveContext(files: KubeconfigFile[], name: string, failure: (problem: string) => Error): ClusterConfig {
  const context = firstIn(files, (file) => file.context(name))?.entry;
  if (!context) throw failure(`has no context "${name}".`);
  const { cluster: clusterName = '', user: userName = '', namespace } = context;
  const cluster = firstIn(files, (file) => file.cluster(clusterName));
  if (!cluster?.entry.server) throw failure(`has no cluster "${clusterName}" with a server.`);
  const user = firstIn(files, (file) => file.user(userName));
  if (userName && !user) throw failure(`has no user "${userName}".`);

  const config: ClusterConfig = {
    cluster: serverSettings(cluster.entry.server, cluster),
    user: user ? userSettings(userName, user) : {},
    namespace,
    impersonation: user ? ownImpersonation(user.entry) : {},
  };
  if (config.user.exec?.provideClusterInfo) config.user.exec.clusterExtension = cluster.file.execExtension(clusterName);
  const problem = problemWith(config);
  if (problem) throw failure(`${problem} (context "${name}").`);
  return config;
}

interface Found<T> {
  file: KubeconfigFile;
  entry: T;
}

/** Across several files, the first to define a name wins. */
function firstIn<T>(files: KubeconfigFile[], pick: (file: KubeconfigFile) => T | undefined): Found<T> | undefined {
  for (const file of files) {
    const entry = pick(file);
    if (entry) return { file, entry };
  }
  return undefined;
}

function serverSettings(server: string, { file, entry }: Found<ClusterEntry>): ServerSettings {
  return {
    server,
    caFile: entry['certificate-authority'] && file.resolvePath(entry['certificate-authority']),
    caData: entry['certificate-authority-data'],
    skipTLSVerify: entry['insecure-skip-tls-verify'],
    tlsServerName: entry['tls-server-name'],
    proxyUrl: entry['proxy-url'],
  };
}

function userSettings(name: string, { file, entry }: Found<UserEntry>): UserSettings {
  const { exec, 'auth-provider': provider } = entry;
  const isPath = (command: string): boolean => command.includes('/') || command.includes(sep);
  return {
    token: entry.token?.trim(),
    tokenFile: entry.tokenFile && file.resolvePath(entry.tokenFile),
    username: entry.username,
    password: entry.password,
    certFile: entry['client-certificate'] && file.resolvePath(entry['client-certificate']),
    certData: entry['client-certificate-data'],
    keyFile: entry['client-key'] && file.resolvePath(entry['client-key']),
    keyData: entry['client-key-data'],
    exec: exec && { ...exec, command: isPath(exec.command) ? file.resolvePath(exec.command) : exec.command },
    authProvider: provider && { name: provider.name, kubeconfig: resolve(file.path), user: name },
  };
}

function ownImpersonation(entry: UserEntry): ClusterConfig['impersonation'] {
  const { as: username = '', 'as-uid': uid, 'as-groups': groups, 'as-user-extra': extra } = entry;
  const impersonates = username || uid || groups.length > 0 || Object.keys(extra).length > 0;
  return impersonates ? impersonationHeaders({ username, uid, groups, extra }) : {};
}

/** Finds mistakes that would otherwise show only as an API server that can never be reached. */
function problemWith({ cluster, user, impersonation }: ClusterConfig): string | undefined {
  if (!/^https?:$/.test(URL.parse(cluster.server)?.protocol ?? '')) {
    return 'has a server that is no URL: it must start with https:// or http://';
  }
  if (cluster.proxyUrl && !/^(https?|socks5):$/.test(URL.parse(cluster.proxyUrl)?.protocol ?? '')) {
    return 'has a proxy-url that does not start with http://, https:// or socks5://';
  }
  if (user.authProvider && user.authProvider.name !== 'oidc') {
    const advice = 'Use an exec plugin, such as gke-gcloud-auth-plugin for gcp or kubelogin for azure';
    return `has the auth-provider "${user.authProvider.name}", but only oidc is left, as in kubectl. ${advice}`;
  }
  const hasSecret = user.token || user.tokenFile || user.username || user.exec || user.authProvider;
  if (hasSecret && travelsInClear(cluster.server, cluster.proxyUrl)) {
    return 'has an http:// server beyond loopback, to which its credentials would travel in clear: use https://';
  }
  if (impersonation['impersonate-user'] === '') return 'has as-uid, as-groups or as-user-extra without "as"';
  const hasCertificate = Boolean(user.certFile || user.certData);
  const needed = [!user.token && user.tokenFile, cluster.caFile, user.certFile, hasCertificate && user.keyFile];
  const missing = needed.find((path) => path && !existsSync(path));
  if (missing) return `names ${missing}, which does not exist`;
  try {
    const ca = fileOrData(cluster.caFile, cluster.caData);
    if (ca !== undefined) new X509Certificate(ca);
    if (!hasCertificate) return undefined;
    const key = fileOrData(user.keyFile, user.keyData);
    if (!key) return 'has a client certificate with no client-key';
    checkKeyPair(fileOrData(user.certFile, user.certData) ?? '', key);
    return undefined;
  } catch (error) {
    return `has a certificate or key that cannot be used: ${messageOf(error)}`;
  }
}
