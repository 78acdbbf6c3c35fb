import { hasCode, quote } from '../../../../base/errors.ts';
import { isLoopback } from '../../../../base/loopback.ts';
import { resourcePath } from '../../../../cluster/connection/paths.ts';
import { SECRETS } from '../../../../kube/builtins.ts';
import { repoIdentity } from '../../repoUrl.ts';
import type { Context } from '../context.ts';
import type { Settings } from '../settings.ts';
import { type Source, SourceError } from './source.ts';

/** By the name of the git scripts' variable: the key of the Secret that it comes from. */
export type SecretKeys = Record<string, string>;

export interface Credentials {
  keys: SecretKeys;
  /** The same variables with their values. Only the poll is given these; a pod reads the Secret itself. */
  values: Record<string, string>;
}

/** Each variable with the keys that can hold it. Kubernetes' own name comes first, then Flux's, then Argo CD's. */
const SSH_KEYS = {
  GITJOB_SSH_KEY: ['ssh-privatekey', 'identity', 'sshPrivateKey'],
  GITJOB_PASSPHRASE: ['password'],
  GITJOB_KNOWN_HOSTS: ['known_hosts'],
};
const HTTP_KEYS = {
  GITJOB_USERNAME: ['username'],
  GITJOB_PASSWORD: ['password'],
  GITJOB_BEARER_TOKEN: ['bearerToken'],
  GITJOB_SECRET_CA: ['ca.crt', 'caFile'],
  GITJOB_CLIENT_CERT: ['tls.crt', 'tlsClientCertData'],
  GITJOB_CLIENT_KEY: ['tls.key', 'tlsClientCertKey'],
};

/** git:// has no sign-in, and no origin to tie a password to, so git would offer one to every submodule's host. */
const KEYS: Record<Source['transport'], Record<string, string[]>> = { ssh: SSH_KEYS, http: HTTP_KEYS, git: {} };

/** The other types, such as a service account's token, hold what is not meant for a Git server. */
const SECRET_TYPES = ['Opaque', 'kubernetes.io/basic-auth', 'kubernetes.io/ssh-auth', 'kubernetes.io/tls'];
const MAX_VALUE_BYTES = 120 * 1024;

interface Secret {
  type?: string;
  data?: Record<string, string>;
}

/** Reads a GitJob's Secret from its own namespace. Throws a SourceError if the repository cannot be used with it. */
export async function readCredentials(
  { client, settings, signal }: Context,
  namespace: string | undefined,
  source: Source,
): Promise<Credentials> {
  const name = source.secretName;
  if (!name) {
    if (source.transport !== 'ssh') return { keys: {}, values: {} };
    throw new SourceError('An SSH repository needs spec.git.clientSecretName, naming a Secret with an ssh-privatekey');
  }
  const secret = await client
    .json<Secret>({ path: resourcePath(SECRETS, { namespace, name }), signal })
    .catch((error) => {
      if (hasCode(error, 'NOT_FOUND')) throw refusal(source, `does not exist in the namespace ${namespace}`);
      if (hasCode(error, 'FORBIDDEN', 'BAD_USER_INPUT')) throw refusal(source, `cannot be read: ${error.message}`);
      throw error;
    });
  return credentialsIn(secret, source, settings);
}

/** What git may be given of a Secret. Throws a SourceError if that is too little, or would not be safe. */
export function credentialsIn(secret: Secret, source: Source, settings: Pick<Settings, 'strictHostKeys'>): Credentials {
  const { type = 'Opaque', data = {} } = secret;
  if (!SECRET_TYPES.includes(type))
    throw refusal(source, `has the type ${type}, which is none of ${SECRET_TYPES.join(', ')}`);

  const credentials: Credentials = { keys: {}, values: {} };
  for (const [variable, names] of Object.entries(KEYS[source.transport])) {
    const key = names.find((each) => data[each]);
    if (!key) continue;
    const value = Buffer.from(data[key] ?? '', 'base64');
    if (value.includes(0) || value.length > MAX_VALUE_BYTES) {
      throw refusal(source, `must hold text of at most 120 KiB in ${key}`);
    }
    credentials.keys[variable] = key;
    credentials.values[variable] = value.toString();
  }
  const problem =
    source.transport === 'ssh'
      ? sshProblem(source, credentials.keys, settings.strictHostKeys)
      : httpProblem(source, credentials.keys, Object.keys(data));
  if (problem) throw refusal(source, problem);
  return credentials;
}

/** Undefined when the repository is not reached over SSH. */
export function checksHostKey({ transport }: Source, keys: SecretKeys): boolean | undefined {
  return transport === 'ssh' ? 'GITJOB_KNOWN_HOSTS' in keys : undefined;
}

/** The command that prints the lines of `known_hosts` for a repository's server. */
export function keyscanCommand({ server }: Source): string {
  const [, host = server, port] = /^(\[.+\]|[^:]+)(?::(\d+))?$/.exec(server) ?? [];
  return `ssh-keyscan ${port ? `-p ${port} ` : ''}${host.replace(/^\[|\]$/g, '')}`;
}

function refusal({ secretName = '' }: Source, why: string): SourceError {
  return new SourceError(`The Secret ${quote(secretName)} of spec.git.clientSecretName ${why}`);
}

function sshProblem(source: Source, keys: SecretKeys, strictHostKeys: boolean): string | undefined {
  if (!keys.GITJOB_SSH_KEY) return `has no key for an SSH repository in ${SSH_KEYS.GITJOB_SSH_KEY.join(', ')}`;
  if (strictHostKeys && !keys.GITJOB_KNOWN_HOSTS) {
    return `has no known_hosts, so the server cannot be told from an impostor. Add that key, with the output of: ${keyscanCommand(source)}`;
  }
  return undefined;
}

function httpProblem(source: Source, keys: SecretKeys, present: readonly string[]): string | undefined {
  if (keys.GITJOB_PASSWORD && keys.GITJOB_BEARER_TOKEN) return 'has both a password and a bearerToken; remove one';
  const inClear = source.origin?.startsWith('http://') && !isLoopback(repoIdentity(source).host);
  // A token is often stored as the user name.
  if (inClear && !source.insecure && (keys.GITJOB_USERNAME || keys.GITJOB_PASSWORD || keys.GITJOB_BEARER_TOKEN)) {
    return 'would be sent unencrypted over http://. Use an https:// URL, or allow it with spec.git.insecureSkipTLSVerify';
  }
  if (Object.keys(keys).length > 0) return undefined;
  if (present.includes('githubAppPrivateKey'))
    return 'is for a GitHub App, which is not supported; use a token or a key';
  if (SSH_KEYS.GITJOB_SSH_KEY.some((key) => present.includes(key))) {
    return 'holds an SSH key, but spec.git.repo is not an SSH URL';
  }
  // Argo CD's Secret for a public repository has no credentials. If the server wants some, git says so.
  return undefined;
}
