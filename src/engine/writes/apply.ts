/** Server-side apply. */
import { hasCode, invalidManifest } from '../../base/errors.ts';
import type { Target } from '../../cluster/connection/paths.ts';
import type { JsonObject } from '../../kube/object.ts';
import type { Kind, LocalKind } from '../../model/kind.ts';
import type { Session } from '../session.ts';
import { deleteFields, type FieldPath, handOver } from './displaced.ts';
import type { WriteRequest, Writer } from './door.ts';
import { type Manifest, placeNamedBy, readManifest } from './manifest.ts';
import { ignoringOurConflicts, MANAGERS } from './ownership.ts';
import { checkPlanned, type Plan, pathsIn, plan, readStored, type Stored, type WriteOptions } from './plan.ts';

/** The namespace and name are those of a URL, which the manifest must agree with. */
export interface ApplyOptions extends WriteOptions, Target {
  fieldManager?: string | null | undefined;
  force?: boolean | null | undefined;
}

/** One way to get the manifest applied, which a dry run has shown to work. */
interface Rehearsal extends Pick<Plan, 'planned' | 'isNew'> {
  force: boolean;
  /** The version of the object for which alone it is right. Default: any. */
  resourceVersion?: string | undefined;
  /** The displaced fields that the dry run left in place, because somebody else owns them. */
  leftOver: FieldPath[];
}

const MAX_ATTEMPTS = 10;

/** No object is at this version, so an apply that demands it can only create. */
const NO_VERSION = '1';

export function planApply(session: Session, served: Kind, input: JsonObject, options: ApplyOptions): Promise<Plan> {
  const mutation = { verb: 'apply', kind: served, ...placeNamedBy(input, options), dryRun: options.dryRun };
  return plan(session, mutation, async (writer, kind) => {
    const manifest = readManifest(kind, input, options, session.defaultNamespace);
    if (manifest.metadata.name === undefined)
      throw invalidManifest([{ field: 'metadata.name', message: 'is required' }]);
    const apply = new Apply(session, kind, manifest, options);
    const [before, rehearsal] = await Promise.all([
      options.readBefore ? readStored(session, kind, manifest.metadata) : undefined,
      apply.rehearse(writer),
    ]);
    const { planned, isNew } = rehearsal;
    const request = apply.request(rehearsal);
    return {
      request,
      before,
      planned,
      isNew,
      paths: pathsIn(manifest),
      store: (real) => apply.store(real, rehearsal),
    };
  });
}

class Apply {
  readonly #session: Session;
  readonly #kind: LocalKind;
  readonly #manifest: Manifest;
  readonly #options: ApplyOptions;
  readonly #manager: string;

  constructor(session: Session, kind: LocalKind, manifest: Manifest, options: ApplyOptions) {
    this.#session = session;
    this.#kind = kind;
    this.#manifest = manifest;
    this.#options = options;
    this.#manager = options.fieldManager ?? MANAGERS.apply;
  }

  request({ force, resourceVersion }: Pick<Rehearsal, 'force' | 'resourceVersion'>): WriteRequest {
    const { precondition } = this.#options;
    const demanded = precondition === 'absent' ? { resourceVersion: NO_VERSION } : precondition;
    const { metadata } = this.#manifest;
    return {
      method: 'PATCH',
      ref: this.#kind,
      target: { namespace: metadata.namespace, name: metadata.name },
      contentType: 'application/apply-patch+yaml',
      body: { ...this.#manifest, metadata: { ...metadata, ...demanded, ...(resourceVersion && { resourceVersion }) } },
      query: { fieldManager: this.#manager, force, fieldValidation: 'Strict' },
    };
  }

  /** A conflict with what the gateway itself wrote earlier, by a create or a patch, is no reason to ask for force. */
  async rehearse(writer: Writer): Promise<Rehearsal> {
    const asAsked = (): Promise<Rehearsal | undefined> =>
      this.#dryRun(writer, Boolean(this.#options.force)).catch(ignoringOurConflicts);
    const plain = await asAsked();
    if (plain) return plain;
    // Force would override anyone, so it is tied to a version in which all the conflicts were seen to be with us.
    const forced = await this.#dryRun(writer, true);
    return (await asAsked()) ?? { ...forced, resourceVersion: forced.planned.metadata.resourceVersion };
  }

  /** If the object has changed so that the rehearsal no longer holds, it rehearses again. */
  async store(writer: Writer, first: Rehearsal): Promise<Stored> {
    const { precondition } = this.#options;
    const demanded = typeof precondition === 'object' ? precondition.resourceVersion : undefined;
    for (let [attempt, rehearsal] = [1, first]; ; attempt++) {
      try {
        let resourceVersion = demanded ?? rehearsal.resourceVersion;
        if (rehearsal.leftOver.length > 0) {
          const handover = { fields: rehearsal.leftOver, manager: this.#manager, resourceVersion };
          const next = await handOver(writer, this.#kind, this.#manifest.metadata, handover);
          resourceVersion &&= next;
        }
        return await writer.send(this.request({ ...rehearsal, resourceVersion }));
      } catch (error) {
        if (!hasCode(error, 'CONFLICT') || precondition || attempt === MAX_ATTEMPTS) throw error;
        rehearsal = await this.rehearse(writer);
      }
    }
  }

  async #dryRun(writer: Writer, force: boolean): Promise<Rehearsal> {
    const { object: planned, isNew } = await writer.send({ ...this.request({ force }), dryRun: true });
    const displaced = this.#kind.definitions.flatMap(({ displaces }) => displaces?.(this.#manifest) ?? []);
    const rehearsal = { planned, isNew, force, leftOver: deleteFields(planned, displaced) };
    await checkPlanned(this.#session, this.#kind, rehearsal, { written: this.#manifest });
    return rehearsal;
  }
}
