import { hash } from 'node:crypto';
import { stringifyJson } from '../encoding/json.ts';

const digests = new WeakMap<object, string>();
const pool = new Map<string, WeakRef<object>>();
const cleanUp = new FinalizationRegistry<string>((digest) => pool.get(digest)?.deref() ?? pool.delete(digest));

/** A hash of a schema's content, computed once for each object. */
export function digestOf(schema: object): string {
  const digest = digests.get(schema) ?? hash('sha256', stringifyJson(schema), 'base64url');
  digests.set(schema, digest);
  return digest;
}

/** The one copy of a schema with this content, so that clusters with equal schemas hold them once. Never change it. */
export function pooled<Schema extends object>(schema: Schema): Schema {
  const digest = digestOf(schema);
  const known = pool.get(digest)?.deref();
  if (known) return known as Schema;
  pool.set(digest, new WeakRef(schema));
  cleanUp.register(schema, digest);
  return schema;
}
