import { X509Certificate } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { createSecureContext } from 'node:tls';
import { bufferFromFileOrString, type Cluster, KubeConfig, type User } from '@kubernetes/client-node';
import { parseAllDocuments } from 'yaml';
import { messageOf } from '../../errors.ts';

export interface KubeconfigOptions {
  kubeconfig?: string | undefined;
  context?: string | undefined;
}

/** One context of a kubeconfig, with the settings that client-node does not read. */
export interface ClusterConfig {
  cluster: Cluster;
  user: User;
  namespace: string | undefined;
  tokenFile: string | undefined;
  impersonation: Record<string, string | string[]>;
}

interface RawUser {
  tokenFile?: string;
  'as-uid'?: string;
  'as-groups'?: string[];
  'as-user-extra'?: Record<string, string[]>;
}

interface LoadedFile {
  path: string;
  config: KubeConfig;
  rawUsers: { name: string; user?: RawUser }[];
}

export function inPod(): boolean {
  return Boolean(process.env.KUBERNETES_SERVICE_HOST);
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
    .map(loadFile);
  if (files.length === 0) return undefined;
  return {
    where: files.map(({ path }) => path).join(', '),
    currentContext: files.map(({ config }) => config.currentContext).find(Boolean),
    contexts: [...new Set(files.flatMap(({ config }) => config.contexts.map(({ name }) => name)))],
    resolve: (context) => fromFiles(files, context),
  };
}

export function currentContextOf({ currentContext, where }: Kubeconfig): string {
  if (!currentContext) throw new Error(`The kubeconfig ${where} has no current-context. Pass --context.`);
  return currentContext;
}

export function noKubeconfig(options: KubeconfigOptions): Error {
  const paths = kubeconfigPaths(options).join(' or ');
  return new Error(`No kubeconfig at ${paths}. Pass --kubeconfig, or try "kubegate demo".`);
}

function loadFile(path: string): LoadedFile {
  try {
    const raw = parseKubeconfig(readFileSync(path, 'utf8'));
    const config = new KubeConfig();
    // As with kubectl, a broken entry matters only if it is used.
    config.loadFromString(JSON.stringify(raw), { onInvalidEntry: 'filter' });
    config.makePathsAbsolute(dirname(resolve(path)));
    return { path, config, rawUsers: raw.users ?? [] };
  } catch (error) {
    throw new Error(`Cannot read the kubeconfig ${path}: ${messageOf(error)}`);
  }
}

function parseKubeconfig(text: string): { users?: LoadedFile['rawUsers'] } {
  if (text.includes('\0')) throw new Error('It is not UTF-8 text.');
  for (const document of parseAllDocuments(text, { merge: true, uniqueKeys: false })) {
    // The message goes on to quote the file, which may show a token.
    if (document.errors[0]) throw new Error(document.errors[0].message.replace(/:?\n.*/s, '.'));
    const content = document.toJS();
    if (content !== null) return content;
  }
  return {};
}

/** Across several files, the first to define a name wins. */
function fromFiles(files: LoadedFile[], name: string): ClusterConfig {
  const where = files.map(({ path }) => path).join(', ');
  const first = <T>(pick: (config: KubeConfig) => T): T | undefined =>
    files.map(({ config }) => pick(config)).find(Boolean);

  const context = first((config) => config.getContextObject(name));
  if (!context) throw new Error(`The kubeconfig ${where} has no context "${name}".`);
  const cluster = first((config) => config.getCluster(context.cluster));
  if (!cluster) throw new Error(`The kubeconfig ${where} has no cluster "${context.cluster}" with a server.`);
  const file = files.find(({ config }) => config.getUser(context.user));
  if (context.user && !file) throw new Error(`The kubeconfig ${where} has no user "${context.user}".`);

  const user = file?.config.getUser(context.user) ?? { name: 'anonymous' };
  const raw = file?.rawUsers.find((entry) => entry?.name === context.user)?.user ?? {};
  const beside = (path: string): string => resolve(dirname(file?.path ?? '.'), path);
  if (user.exec?.command?.includes('/')) user.exec.command = beside(user.exec.command);
  const tokenFile = raw.tokenFile && beside(raw.tokenFile);
  for (const path of [tokenFile, cluster.caFile, user.certFile, user.keyFile]) {
    if (path && !existsSync(path)) throw new Error(`The kubeconfig ${where} names ${path}, which does not exist.`);
  }
  try {
    checkCertificates(cluster, user);
  } catch (error) {
    throw new Error(`The kubeconfig ${where} has a certificate or key that cannot be used: ${messageOf(error)}`);
  }
  return { cluster, user, namespace: context.namespace, tokenFile, impersonation: impersonationHeaders(raw) };
}

/** Otherwise these would show only as an API server that can never be reached. */
function checkCertificates(cluster: Cluster, user: User): void {
  const ca = bufferFromFileOrString(cluster.caFile, cluster.caData);
  const cert = bufferFromFileOrString(user.certFile, user.certData);
  const key = bufferFromFileOrString(user.keyFile, user.keyData);
  if (ca) new X509Certificate(ca);
  if (cert && !key) throw new Error('The client certificate has no client-key.');
  if (cert && key) createSecureContext({ cert, key });
}

function impersonationHeaders(raw: RawUser): ClusterConfig['impersonation'] {
  const headers: ClusterConfig['impersonation'] = {};
  if (raw['as-uid']) headers['impersonate-uid'] = raw['as-uid'];
  if (raw['as-groups']) headers['impersonate-group'] = raw['as-groups'];
  for (const [key, values] of Object.entries(raw['as-user-extra'] ?? {})) {
    headers[`impersonate-extra-${encodeURIComponent(key)}`] = values;
  }
  return headers;
}

/** `root` is where the pod's file system is. */
export function fromServiceAccount(root = ''): ClusterConfig {
  const config = new KubeConfig();
  config.loadFromCluster(root);
  const tokenFile: string = config.getCurrentUser()?.authProvider.config.tokenFile;
  const cluster = config.getCurrentCluster();
  if (!cluster || !existsSync(tokenFile))
    throw new Error(`No kubeconfig, and no service account token at ${tokenFile}.`);
  const namespace = config.getContextObject(config.currentContext)?.namespace;
  return { cluster, user: { name: 'service-account' }, namespace, tokenFile, impersonation: {} };
}
