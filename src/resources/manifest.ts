import { type Cause, invalidManifest, quote } from '../errors.ts';
import type { Target } from '../kube/paths.ts';
import type { Kind } from '../model/kind.ts';
import { apiVersionOf, isJsonObject, type JsonObject, without } from '../object.ts';

export type { Target };

const SERVER_SET = [
  'uid',
  'resourceVersion',
  'generation',
  'creationTimestamp',
  'deletionTimestamp',
  'deletionGracePeriodSeconds',
  'managedFields',
  'selfLink',
];

/** Our own annotations are an object's history, which a manifest must neither bring nor overwrite. */
const OUR_ANNOTATIONS = /^kubegate\.dev\/(runs|triggers)$/;

export interface Manifest extends JsonObject {
  metadata: JsonObject & Target;
}

/**
 * Turns what a user sent, perhaps an export, into what can be written: without `status` and what the server sets,
 * and with the type and the place, which `target` gives when a URL does.
 */
export function toManifest(kind: Kind, input: JsonObject, target: Target): Manifest {
  const given = input.metadata ?? {};
  if (!isJsonObject(given)) throw invalidManifest([{ field: 'metadata', message: 'must be an object' }]);
  const metadata = without(given, kind.namespaced ? SERVER_SET : [...SERVER_SET, 'namespace']);
  if (isJsonObject(metadata.annotations)) {
    metadata.annotations = without(
      metadata.annotations,
      Object.keys(metadata.annotations).filter((key) => OUR_ANNOTATIONS.test(key)),
    );
  }
  const manifest = { ...without(input, ['status']), metadata };

  const causes: Cause[] = [];
  const settle = (holder: JsonObject, key: string, field: string, expected: string | undefined): void => {
    const value = holder[key] ?? expected;
    if (value === undefined) return;
    if (typeof value !== 'string') causes.push({ field, message: 'must be a string' });
    else if (value !== (expected ?? value))
      causes.push({ field, message: `is ${quote(value)}, but this request is for ${quote(expected ?? '')}` });
    holder[key] = value;
  };
  settle(manifest, 'apiVersion', 'apiVersion', apiVersionOf(kind));
  settle(manifest, 'kind', 'kind', kind.kind);
  settle(metadata, 'name', 'metadata.name', target.name);
  if (kind.namespaced) settle(metadata, 'namespace', 'metadata.namespace', target.namespace);
  if (causes.length > 0) throw invalidManifest(causes);
  return manifest;
}
