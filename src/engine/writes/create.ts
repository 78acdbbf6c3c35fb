import { hasCode } from '../../base/errors.ts';
import type { Target } from '../../cluster/connection/paths.ts';
import type { JsonObject, KubeObject } from '../../kube/object.ts';
import type { Kind } from '../../model/kind.ts';
import type { Session } from '../session.ts';
import { checkPlanned } from './checkPlanned.ts';
import { asCreated, findCreated, withCreationKey } from './creationKey.ts';
import type { WriteRequest, Writer } from './door.ts';
import { asObject } from './manifest.ts';
import { MANAGERS, recordAsApplied } from './ownership.ts';
import { type Plan, pathsIn, type Stored, type WriteOptions } from './plan.ts';
import { planManifest } from './planManifest.ts';

/** The namespace is that of a URL, which the manifest must agree with. */
export interface CreateOptions extends WriteOptions, Target {
  idempotencyKey?: string | null | undefined;
}

export function planCreate(session: Session, served: Kind, input: JsonObject, options: CreateOptions): Promise<Plan> {
  const { idempotencyKey } = options;
  return planManifest(session, { verb: 'create', kind: served }, input, options, async (writer, kind, given) => {
    const manifest = idempotencyKey == null ? given : withCreationKey(given, idempotencyKey);
    const request: WriteRequest = {
      method: 'POST',
      ref: kind,
      target: { namespace: manifest.metadata.namespace },
      body: manifest,
      query: { fieldManager: MANAGERS.create, fieldValidation: 'Strict' },
    };
    const repeatOf = (current: KubeObject): Stored => ({ object: asCreated(manifest, current), current });
    const send = (by: Writer): Promise<Stored> =>
      by.send(request).catch(async (error) => {
        const first = hasCode(error, 'ALREADY_EXISTS') && (await findCreated(session, kind, manifest));
        return first ? repeatOf(first) : Promise.reject(error);
      });

    async function store(by: Writer): Promise<Stored> {
      const sent = await send(by);
      if (sent.current) return sent;
      const latest = await recordAsApplied(session, by, kind, sent.object);
      // If somebody changed the spec in the moment between the two, the run is still that of the create.
      return latest.metadata.generation === sent.object.metadata.generation ? { object: latest } : sent;
    }

    // A repeat is looked for first, because a quota that the first object has filled would refuse its dry run.
    const earlier = await findCreated(session, kind, manifest);
    const untried: Stored = { object: asObject(manifest) };
    const tried = earlier ? repeatOf(earlier) : kind.source?.aggregated ? untried : await send(writer);
    const common = { request, planned: tried.current ?? tried.object, isNew: true, paths: pathsIn(manifest) };
    if (tried.current) return { ...common, store: async () => tried };
    await checkPlanned(session, writer, kind, common, { written: manifest });
    return { ...common, store };
  });
}
