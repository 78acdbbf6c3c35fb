/**
 * Makes a create safe to repeat. The new object carries the hash of its idempotency key and a digest of its manifest, and
 * a generated name follows from the key. So of two requests at once, on any replicas, the API server lets only one create.
 */
import { createHmac, hash } from 'node:crypto';
import { badArgument, ignoring, invalidManifest } from '../../base/errors.ts';
import { isJsonObject, type JsonObject, type KubeObject, own, without } from '../../kube/object.ts';
import type { Index } from '../../model/indexes.ts';
import type { LocalKind } from '../../model/kind.ts';
import type { Session } from '../session.ts';
import { canonicalJson } from './canonicalJson.ts';
import { holdsValues } from './dropped.ts';
import { CREATION_ANNOTATION, type Manifest } from './manifest.ts';
import { readStored } from './plan.ts';

/** As the API server's own generated names, one fits in a label. */
const MAX_NAME_LENGTH = 63;
const SUFFIX_LENGTH = 8;

/** Keys are stored where every reader of the object sees them, and may be of any length. */
export function hashKey(idempotencyKey: string): string {
  if (idempotencyKey.trim() === '') throw badArgument('idempotencyKey', 'must not be empty; leave it out to have none');
  return hash('sha256', idempotencyKey, 'base64url').slice(0, 22);
}

/** The manifest with a name, and with the annotation by which a repeat knows the object. */
export function withCreationKey(manifest: Manifest, idempotencyKey: string): Manifest {
  const key = hashKey(idempotencyKey);
  const digest = createHmac('sha256', idempotencyKey).update(canonicalJson(manifest)).digest('base64url');
  const { name, generateName, annotations } = manifest.metadata;
  const suffix = BigInt(`0x${hash('sha256', key)}`)
    .toString(36)
    .slice(-SUFFIX_LENGTH);
  const prefix = typeof generateName === 'string' ? generateName.slice(0, MAX_NAME_LENGTH - SUFFIX_LENGTH) : undefined;
  const metadata = {
    ...manifest.metadata,
    name: name ?? (prefix ? prefix + suffix : undefined),
    annotations: { ...(annotations as JsonObject), [CREATION_ANNOTATION]: `${key}.${digest.slice(0, 22)}` },
  };
  return { ...manifest, metadata };
}

/** The object that an earlier request with this manifest's key created, if any. Refuses a key that had another manifest. */
export async function findCreated(
  session: Session,
  kind: LocalKind,
  manifest: Manifest,
): Promise<KubeObject | undefined> {
  const [mark, { namespace, name }] = [markOf(manifest), manifest.metadata];
  if (mark === undefined || name === undefined) return undefined;
  const [named, others] = await Promise.all([
    readStored(session, kind, { namespace, name }),
    cachedWithKey(session, kind, manifest),
  ]);
  if (named && markOf(named) === mark) return named;
  const [key] = byCreationKey(manifest);
  const earlier = named && byCreationKey(named)[0] === key ? named : others.find((each) => each.metadata.name !== name);
  if (!earlier) return undefined;
  const message = `was used before with another body, to create ${earlier.metadata.name}; use a new key for a new request`;
  throw invalidManifest([{ field: 'idempotencyKey', message }]);
}

/**
 * An object as its creation left it, as far as the manifest tells, so that a repeat names the first request's run. A
 * field that somebody has changed since has the manifest's value again, and so supersedes that run.
 */
export function asCreated(manifest: Manifest, current: KubeObject): KubeObject {
  const { generation } = current.metadata;
  if (generation === 1) return current;
  const changed = (sent: JsonObject, stored: unknown): JsonObject =>
    Object.fromEntries(Object.entries(sent).filter(([key, value]) => !holdsValues(value, own(stored, key))));
  const spec = own(current, 'spec');
  const restored =
    isJsonObject(manifest.spec) && isJsonObject(spec)
      ? { spec: { ...spec, ...changed(manifest.spec, spec) } }
      : changed(without(manifest, ['apiVersion', 'metadata']), current);
  // A Secret's run goes by its version.
  const version = Object.keys(restored).length > 0 && { resourceVersion: '0' };
  return { ...current, ...restored, metadata: { ...current.metadata, ...version, generation: generation && 1 } };
}

type Marked = { metadata: { namespace?: string | undefined; annotations?: unknown } };

function markOf({ metadata }: Marked): string | undefined {
  return own(metadata.annotations, CREATION_ANNOTATION) as string | undefined;
}

const byCreationKey = ((object: Marked): string[] => {
  const [key] = markOf(object)?.split('.') ?? [];
  return key ? [`${object.metadata.namespace ?? ''}/${key}`] : [];
}) satisfies Index;

/** Only a list shows that a key was used under another name. It is not worth a live one, or a refusal of the create. */
async function cachedWithKey(session: Session, kind: LocalKind, manifest: Manifest): Promise<readonly KubeObject[]> {
  if (!kind.cacheable) return [];
  const list = session.reader.view(kind, { verb: 'list', namespace: manifest.metadata.namespace });
  const objects = await list.catch(ignoring('FORBIDDEN', 'UNAVAILABLE'));
  await objects?.prepare(byCreationKey);
  return objects?.lookup(byCreationKey, byCreationKey(manifest)[0] ?? '') ?? [];
}
