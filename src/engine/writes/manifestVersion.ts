/** Writes a manifest of another version than the one that the gateway serves, such as an `autoscaling/v1` autoscaler. */
import { hasCode, invalidManifest, quote } from '../../base/errors.ts';
import { apiVersionOf, groupOf, type JsonObject } from '../../kube/object.ts';
import type { LocalKind } from '../../model/kind.ts';
import type { Session } from '../session.ts';
import { type Drafter, readLatest, readStored } from './plan.ts';

/**
 * The request goes to the manifest's version, for which the API server's strict validation stands in for a schema.
 * The plan's objects are of that version. The write's are of the served one, which reads and runs go by.
 */
export function inManifestVersion(session: Session, { apiVersion }: JsonObject, draft: Drafter): Drafter {
  return async (writer, served) => {
    const kind = otherVersion(served, apiVersion);
    if (!kind) return draft(writer, served);
    const drafted = await draft(writer, kind).catch((error) => {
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
  };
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
