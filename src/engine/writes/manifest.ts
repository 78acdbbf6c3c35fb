import { type Cause, invalidManifest, quote } from '../../base/errors.ts';
import { checkName, type Target } from '../../cluster/connection/paths.ts';
import { apiVersionOf, isJsonObject, type JsonObject, type KubeObject, valueAt, without } from '../../kube/object.ts';
import type { Kind } from '../../model/kind.ts';
import { isSecret } from '../../model/selection.ts';
import { conform } from './conform.ts';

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

/** Holds `<hash of the idempotency key>.<digest of the manifest>` on an object that was created with a key. */
export const CREATION_ANNOTATION = 'kubegate.dev/created-with';

/** Our own annotations are an object's history, which a manifest must neither bring nor overwrite. */
const OUR_ANNOTATIONS = ['kubegate.dev/runs', 'kubegate.dev/triggers', 'kubegate.dev/keys', CREATION_ANNOTATION];

export interface Manifest extends JsonObject {
  apiVersion: string;
  kind: string;
  metadata: JsonObject & Target;
}

/** The manifest to create or apply: checked against the schema, in the form that the cluster takes, and in its place. */
export function readManifest(kind: Kind, input: JsonObject, target: Target, defaultNamespace: string): Manifest {
  const manifest = foldStringData(kind, conform(kind, toManifest(kind, input, target), 'manifest') as Manifest);
  const { metadata } = manifest;
  if (kind.namespaced) metadata.namespace ??= defaultNamespace;
  if (metadata.name !== undefined) checkName('metadata.name', metadata.name);
  if (metadata.namespace !== undefined) checkName('metadata.namespace', metadata.namespace);
  for (const definition of kind.definitions) definition.prepare?.(manifest);
  return manifest;
}

/** What a manifest would become, for want of a dry run. It has nothing that a server sets. */
export function asObject(manifest: Manifest): KubeObject {
  const metadata = { name: '', uid: '', resourceVersion: '' };
  return { ...manifest, metadata: Object.assign(metadata, manifest.metadata) };
}

/**
 * Turns what a user sent, perhaps an export, into what can be written: without `status` and what the server sets,
 * and with the type and the place, which `target` gives when a URL does.
 */
export function toManifest(kind: Kind, input: JsonObject, target: Target): Manifest {
  const given = input.metadata ?? {};
  if (!isJsonObject(given)) throw invalidManifest([{ field: 'metadata', message: 'must be an object' }]);
  const metadata = without(given, kind.namespaced ? SERVER_SET : [...SERVER_SET, 'namespace']);
  // A template leaves it empty where it has no value. Without a URL's, it must not mean the default namespace.
  if (metadata.namespace === '' && target.namespace !== undefined) delete metadata.namespace;
  if (isJsonObject(metadata.annotations)) {
    const ofKind = kind.definitions.flatMap(({ stateAnnotations = [] }) => stateAnnotations);
    metadata.annotations = without(metadata.annotations, [...OUR_ANNOTATIONS, ...ofKind]);
  }
  checkIdentity(kind, { ...input, metadata }, target);
  if (target.name !== undefined) metadata.name = target.name;
  if (target.namespace !== undefined) metadata.namespace = target.namespace;
  return { ...without(input, ['status']), apiVersion: apiVersionOf(kind), kind: kind.kind, metadata };
}

/** Refuses a manifest or a patch that says it is of another type, or in another place, than the request is for. */
export function checkIdentity(kind: Kind, input: JsonObject, { name, namespace }: Target): void {
  const twins = kind.source?.twinVersions?.map((version) => apiVersionOf({ ...kind, version }));
  const wanted = {
    apiVersion: twins?.find((twin) => twin === input.apiVersion) ?? apiVersionOf(kind),
    kind: kind.kind,
    'metadata.name': name,
    'metadata.namespace': namespace,
  };
  const causes = Object.entries(wanted).flatMap(([field, expected]): Cause[] => {
    const value = valueAt(input, field.split('.')) ?? expected;
    if (expected === undefined || value === expected) return [];
    if (typeof value !== 'string') return [{ field, message: 'must be a string (in YAML, put it in quotes)' }];
    return [{ field, message: `is ${quote(value)}, but this request is for ${quote(expected)}` }];
  });
  if (causes.length > 0) throw invalidManifest(causes);
}

/**
 * Moves a Secret's `stringData` into `data`, as the API server would. Left to the server, an apply would own none of
 * those keys: it could not remove one, and would overwrite another manager's without a conflict.
 */
export function foldStringData<Body extends JsonObject>(kind: Kind, body: Body): Body {
  const { data, stringData } = body;
  if (!isSecret(kind) || !isJsonObject(stringData)) return body;
  const encoded = Object.entries(stringData).map(([key, text]) => [
    key,
    typeof text === 'string' ? Buffer.from(text).toString('base64') : text,
  ]);
  return { ...body, stringData: undefined, data: { ...(data as JsonObject), ...Object.fromEntries(encoded) } };
}
