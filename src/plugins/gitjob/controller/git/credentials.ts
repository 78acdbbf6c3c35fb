import { hasCode, quote } from '../../../../base/errors.ts';
import { resourcePath } from '../../../../cluster/connection/paths.ts';
import { SECRETS } from '../../../../kube/builtins.ts';
import type { Context } from '../context.ts';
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

/** The other types, such as a service account's token, hold what is not meant for a Git server. */
const SECRET_TYPES = ['Opaque', 'kubernetes.io/basic-auth', 'kubernetes.io/ssh-auth', 'kubernetes.io/tls'];
const MAX_VALUE_BYTES = 120 * 1024;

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
  const refusal = (why: string): SourceError =>
    new SourceError(`The Secret ${quote(name)} of spec.git.clientSecretName ${why}`);

  let secret: { type?: string; data?: Record<string, string> };
  try {
    secret = await client.json({ path: resourcePath(SECRETS, { namespace, name }), signal });
  } catch (error) {
    if (hasCode(error, 'NOT_FOUND')) throw refusal(`does not exist in the namespace ${namespace}`);
    if (hasCode(error, 'FORBIDDEN', 'BAD_USER_INPUT')) throw refusal(`cannot be read: ${error.message}`);
    throw error;
  }
  const { type = 'Opaque', data = {} } = secret;
  if (!SECRET_TYPES.includes(type)) throw refusal(`has the type ${type}, which is none of ${SECRET_TYPES.join(', ')}`);

  const credentials: Credentials = { keys: {}, values: {} };
  for (const [variable, names] of Object.entries(source.transport === 'ssh' ? SSH_KEYS : HTTP_KEYS)) {
    const key = names.find((each) => data[each]);
    if (!key) continue;
    const value = Buffer.from(data[key] ?? '', 'base64');
    if (value.includes(0) || value.length > MAX_VALUE_BYTES) {
      throw refusal(`must hold text of at most 120 KiB in ${key}`);
    }
    credentials.keys[variable] = key;
    credentials.values[variable] = value.toString();
  }
  const problem =
    source.transport === 'ssh'
      ? sshProblem(credentials.keys, settings.strictHostKeys)
      : httpProblem(credentials.keys, Object.keys(data));
  if (problem) throw refusal(problem);
  return credentials;
}

/** Undefined when the repository is not reached over SSH. */
export function checksHostKey({ transport }: Source, keys: SecretKeys): boolean | undefined {
  return transport === 'ssh' ? 'GITJOB_KNOWN_HOSTS' in keys : undefined;
}

function sshProblem(keys: SecretKeys, strictHostKeys: boolean): string | undefined {
  if (!keys.GITJOB_SSH_KEY) return `has no key for an SSH repository in ${SSH_KEYS.GITJOB_SSH_KEY.join(', ')}`;
  if (strictHostKeys && !keys.GITJOB_KNOWN_HOSTS) {
    return 'has no known_hosts, which this controller requires (--strict-host-keys). ssh-keyscan prints the lines';
  }
  return undefined;
}

function httpProblem(keys: SecretKeys, present: readonly string[]): string | undefined {
  if (keys.GITJOB_PASSWORD && keys.GITJOB_BEARER_TOKEN) return 'has both a password and a bearerToken; remove one';
  if (Object.keys(keys).length > 0) return undefined;
  if (present.includes('githubAppPrivateKey'))
    return 'is for a GitHub App, which is not supported; use a token or a key';
  if (SSH_KEYS.GITJOB_SSH_KEY.some((key) => present.includes(key))) {
    return 'holds an SSH key, but spec.git.repo is not an SSH URL';
  }
  // Argo CD's Secret for a public repository has no credentials. If the server wants some, git says so.
  return undefined;
}
