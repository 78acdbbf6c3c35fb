import type { Target } from '../../cluster/connection/paths.ts';
import type { JsonObject } from '../../kube/object.ts';
import type { Kind } from '../../model/kind.ts';
import type { Session } from '../session.ts';
import type { WriteRequest } from './door.ts';
import { placeNamedBy, readManifest } from './manifest.ts';
import { MANAGERS, recordAsApplied } from './ownership.ts';
import { checkPlanned, type Plan, pathsIn, plan, type WriteOptions } from './plan.ts';

/** The namespace is that of a URL, which the manifest must agree with. */
export type CreateOptions = WriteOptions & Target;

export function planCreate(session: Session, served: Kind, input: JsonObject, options: CreateOptions): Promise<Plan> {
  const mutation = { verb: 'create', kind: served, ...placeNamedBy(input, options), dryRun: options.dryRun };
  return plan(session, mutation, async (writer, kind) => {
    const manifest = readManifest(kind, input, options, session.defaultNamespace);
    const request: WriteRequest = {
      method: 'POST',
      ref: kind,
      target: { namespace: manifest.metadata.namespace },
      body: manifest,
      query: { fieldManager: MANAGERS.create, fieldValidation: 'Strict' },
    };
    const result = { planned: (await writer.send(request)).object, isNew: true };
    await checkPlanned(session, kind, result, { written: manifest });
    return {
      ...result,
      request,
      paths: pathsIn(manifest),
      async store(writer) {
        const { object: created } = await writer.send(request);
        const latest = await recordAsApplied(session, writer, kind, created);
        // If somebody changed the spec in the moment between the two, the run is still that of the create.
        return latest.metadata.generation === created.metadata.generation ? latest : created;
      },
    };
  });
}
