import { SECRETS } from '../../../../builtins.ts';
import type { KubeClient } from '../../../../cluster/connection/client.ts';
import { resourcePath } from '../../../../cluster/connection/paths.ts';
import { hasCode, quote } from '../../../../errors.ts';
import { secretKeys } from './scripts.ts';
import { type Source, SourceError } from './source.ts';

interface Secret {
  type?: string;
  data?: Record<string, string>;
}

const MAX_VALUE_BYTES = 120 * 1024;

/** Reads a GitJob's credentials from its own namespace, as variables for the git scripts. */
export async function secretEnv(
  client: KubeClient,
  namespace: string | undefined,
  source: Source,
  signal: AbortSignal,
): Promise<Record<string, string>> {
  const name = source.secretName;
  const type = `kubernetes.io/${source.transport === 'ssh' ? 'ssh' : 'basic'}-auth`;
  if (!name) {
    if (source.transport !== 'ssh') return {};
    throw new SourceError(`An SSH repository needs spec.git.clientSecretName, naming a Secret of type ${type}`);
  }
  const refusal = (why: string): SourceError =>
    new SourceError(`The Secret ${quote(name)} of spec.git.clientSecretName ${why}`);

  let secret: Secret;
  try {
    secret = await client.json({ path: resourcePath(SECRETS, { namespace, name }), signal });
  } catch (error) {
    if (hasCode(error, 'NOT_FOUND')) throw refusal(`does not exist in the namespace ${namespace}`);
    if (hasCode(error, 'FORBIDDEN', 'BAD_USER_INPUT')) throw refusal(`cannot be read: ${error.message}`);
    throw error;
  }
  if (secret.type !== type) throw refusal(`has the type ${secret.type}, and this repository needs ${type}`);

  const entries = Object.entries(secretKeys(source)).map(([variable, key]) => {
    const value = Buffer.from(secret.data?.[key] ?? '', 'base64');
    if (value.includes(0) || value.length > MAX_VALUE_BYTES)
      throw refusal(`must hold text of at most 120 KiB in ${key}`);
    return [variable, value.toString()];
  });
  return Object.fromEntries(entries);
}
