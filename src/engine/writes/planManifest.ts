/** The start of a create and of an apply. The manifest may be of another version than the one that the gateway serves. */
import { hasCode, invalidManifest, quote } from '../../base/errors.ts';
import type { Target } from '../../cluster/connection/paths.ts';
import { apiVersionOf, groupOf, type JsonObject, own } from '../../kube/object.ts';
import type { Kind, LocalKind } from '../../model/kind.ts';
import type { Session } from '../session.ts';
import type { Writer } from './door.ts';
import { type Manifest, readManifest } from './manifest.ts';
import { type Draft, type Plan, plan, readLatest, readStored, type WriteOptions } from './plan.ts';

/**
 * For another version, such as an `autoscaling/v1` autoscaler, the request goes to that version, and the API server's
 * strict validation stands in for a schema. The plan's objects are then of that version. The write's are of the served
 * one, which reads and runs go by.
 */
export function planManifest(
  session: Session,
  asked: { verb: string; kind: Kind },
  input: JsonObject,
  options: WriteOptions & Target,
  draft: (writer: Writer, kind: LocalKind, manifest: Manifest) => Promise<Draft>,
): Promise<Plan> {
  const namespace = options.namespace ?? own(input.metadata, 'namespace');
  const name = options.name ?? own(input.metadata, 'name');
  return plan(session, { ...asked, namespace, name, dryRun: options.dryRun }, async (writer, served) => {
    const kind = otherVersion(served, input.apiVersion) ?? served;
    const drafting = draft(writer, kind, readManifest(kind, input, options, session.defaultNamespace));
    if (kind === served) return drafting;
    const drafted = await drafting.catch((error) => {
      if (!hasCode(error, 'NOT_INSTALLED')) throw error;
      const message = `is ${quote(apiVersionOf(kind))}, which this cluster does not serve. Use ${apiVersionOf(served)}`;
      throw invalidManifest([{ field: 'apiVersion', message }]);
    });
    return {
      ...drafted,
      // Below the top level, the two versions may name their fields differently.
      paths: drafted.paths.map((path) => path.slice(0, 1)),
      async store(real) {
        const before = drafted.before && (await readStored(session, served, drafted.before.metadata));
        const stored = await (drafted.store?.(real) ?? real.send(drafted.request));
        const { metadata } = stored.object;
        // The write stands even if this read fails.
        const latest = await readLatest(session, real, served, metadata).catch(() => undefined);
        const isAsWritten = latest?.metadata.uid === metadata.uid && latest.metadata.generation === metadata.generation;
        return isAsWritten ? { before, object: latest } : { before, object: stored.object, current: latest };
      },
    };
  });
}

/** Undefined for the served version, for one that differs from it in name only, and for what is no version of the kind. */
function otherVersion(kind: LocalKind, apiVersion: unknown): LocalKind | undefined {
  if (typeof apiVersion !== 'string' || groupOf(apiVersion) !== kind.group || !kind.source) return undefined;
  const version = apiVersion.slice(apiVersion.indexOf('/') + 1);
  const isKnown = version === kind.version || kind.source.twinVersions?.includes(version);
  if (isKnown || !/^[a-z][a-z\d-]{0,62}$/.test(version)) return undefined;
  const fields = new Map([...kind.shape.fields].filter(([key]) => key === 'metadata'));
  return {
    ...kind,
    version,
    shape: { ...kind.shape, fields, open: true },
    source: { ...kind.source, version, document: undefined, twinVersions: undefined },
  };
}
