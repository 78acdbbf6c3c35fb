/**
 * Server-side apply. Most take one dry run and one write. One that meets the gateway's own earlier writes is forced, and
 * one that has to remove what it never set is preceded by a handover. Both are tied to the version that was looked at.
 */
import { type GateError, hasCode, invalidManifest } from '../../base/errors.ts';
import type { Target } from '../../cluster/connection/paths.ts';
import { type JsonObject, type KubeObject, type ManagedFieldsEntry, valueAt } from '../../kube/object.ts';
import type { Kind, LocalKind } from '../../model/kind.ts';
import type { Session } from '../session.ts';
import { applyAsPatch } from './applyAsPatch.ts';
import { checkPlanned } from './checkPlanned.ts';
import type { WriteRequest, Writer } from './door.ts';
import { toFieldPath } from './fieldSet.ts';
import { clientSideEntries, type Handover, handedOver, leftOfOtherChoices, mayBeClientSideApply } from './handover.ts';
import { asObject, type Manifest } from './manifest.ts';
import { checkConflicts, MANAGERS } from './ownership.ts';
import { type Plan, pathsIn, readLatest, readStored, type Stored, type WriteOptions } from './plan.ts';
import { planManifest } from './planManifest.ts';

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
  /** What the object's `managedFields` must be set to first. */
  managedFields?: ManagedFieldsEntry[];
}

/** How a dry run ended, unless that was with a refusal which neither force nor a handover could overcome. */
type Trial = { object: KubeObject; isNew: boolean } | { conflict: GateError } | { invalid: GateError };

const MAX_ATTEMPTS = 10;

/** No object is at this version, so an apply that demands it can only create. */
export const NO_VERSION = '1';

/** How validation's messages begin. It judges the merged object, whereas other refusals are of the manifest alone. */
const VALIDATION = /^(Forbidden|Not found|(Invalid|Required|Duplicate|Unsupported) value)/;

export function planApply(session: Session, served: Kind, input: JsonObject, options: ApplyOptions): Promise<Plan> {
  return planManifest(session, { verb: 'apply', kind: served }, input, options, async (writer, kind, manifest) => {
    if (manifest.metadata.name === undefined)
      throw invalidManifest([{ field: 'metadata.name', message: 'is required' }]);
    const apply = new Apply(session, kind, manifest, options);
    const rehearsal = await apply.rehearse(writer);
    const { planned, isNew } = rehearsal;
    const before = options.readBefore && !isNew ? await readStored(session, kind, manifest.metadata) : undefined;
    const request = apply.request(rehearsal);
    return { request, before, planned, isNew, paths: pathsIn(manifest), store: (real) => apply.store(real, rehearsal) };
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
    const metadata = { ...this.#manifest.metadata, ...demanded, ...(resourceVersion && { resourceVersion }) };
    return {
      ...this.#patch({ ...this.#manifest, metadata }),
      contentType: 'application/apply-patch+yaml',
      query: { fieldManager: this.#manager, force, fieldValidation: 'Strict' },
    };
  }

  async rehearse(writer: Writer): Promise<Rehearsal> {
    const rehearsal = await (this.#kind.source?.aggregated ? this.#withoutDryRun() : this.#findWay(writer));
    await checkPlanned(this.#session, writer, this.#kind, rehearsal, { written: this.#manifest });
    return rehearsal;
  }

  /** If the object has changed so that the rehearsal no longer holds, it rehearses again. */
  async store(writer: Writer, first: Rehearsal): Promise<Stored> {
    const { precondition, force } = this.#options;
    const demanded = typeof precondition === 'object' ? precondition.resourceVersion : undefined;
    for (let [attempt, rehearsal] = [1, first]; ; attempt++) {
      try {
        const { managedFields } = rehearsal;
        let resourceVersion = demanded ?? rehearsal.resourceVersion;
        if (managedFields) {
          const { object } = await writer.send(this.#patch({ metadata: { resourceVersion, managedFields } }));
          resourceVersion = object.metadata.resourceVersion;
        }
        const isTied = demanded || (rehearsal.force && !force);
        return await writer.send(this.request({ force: rehearsal.force, ...(isTied && { resourceVersion }) }));
      } catch (error) {
        if (!hasCode(error, 'CONFLICT') || demanded || precondition === 'absent' || attempt === MAX_ATTEMPTS)
          throw error;
        if (!this.#kind.source?.aggregated) rehearsal = await this.rehearse(writer);
        else if (!error.causes?.length) rehearsal = await this.#withoutDryRun();
        else {
          // The refused write has served as the dry run.
          checkConflicts(error, (manager) => this.#isRewriter(manager));
          if (!rehearsal.resourceVersion) throw error;
          rehearsal = { ...rehearsal, force: true };
        }
      }
    }
  }

  async #findWay(writer: Writer): Promise<Rehearsal> {
    let force = Boolean(this.#options.force);
    let trial = await this.#try(writer, force, (manager) => this.#takesOver && mayBeClientSideApply(manager));
    if ('object' in trial && !this.#handoverOf(trial.object, false)) return rehearsalOf(trial, { force });

    const stored = await readLatest(this.#session, writer, this.#kind, this.#manifest.metadata);
    if (!stored) return rehearsalOf(trial, { force });
    if ('conflict' in trial) {
      // Force would override anyone, so the conflicts must be seen in the version that it is tied to, or a later one.
      const predecessors = this.#takesOver ? clientSideEntries(stored).map(({ manager }) => manager) : [];
      trial = await this.#try(writer, force, (manager) => predecessors.includes(manager));
      force ||= 'conflict' in trial;
      if ('conflict' in trial) trial = await this.#try(writer, force, () => false);
    }
    const { resourceVersion } = stored.metadata;
    const handover = this.#handoverOf(stored, 'invalid' in trial);
    if (!handover) return rehearsalOf(trial, { force, resourceVersion });
    const managedFields = handedOver(stored, handover);
    const patch = this.#patch(applyAsPatch(stored, this.#manifest, this.#manager, managedFields));
    const query = { fieldManager: this.#manager };
    const result = await writer.send({ ...patch, contentType: 'application/json-patch+json', query, dryRun: true });
    return rehearsalOf(result, { force, resourceVersion, managedFields });
  }

  async #withoutDryRun(): Promise<Rehearsal> {
    const stored = await readStored(this.#session, this.#kind, this.#manifest.metadata);
    const planned = asObject(this.#manifest);
    return {
      planned,
      isNew: !stored,
      force: Boolean(this.#options.force),
      resourceVersion: stored?.metadata.resourceVersion,
    };
  }

  /** `givesWay` names the further managers, of those that wrote by other means than an apply, whose conflicts need no force. */
  async #try(writer: Writer, force: boolean, givesWay: (manager: string) => boolean): Promise<Trial> {
    try {
      return await writer.send({ ...this.request({ force }), dryRun: true });
    } catch (error) {
      if (hasCode(error, 'BAD_USER_INPUT') && error.causes?.every(({ message }) => VALIDATION.test(message)))
        return { invalid: error };
      if (!hasCode(error, 'CONFLICT') || !error.causes?.length) throw error;
      checkConflicts(error, (manager) => this.#isRewriter(manager) || givesWay(manager));
      return { conflict: error };
    }
  }

  /** A manager that the caller names may be meant for a few fields, and would remove all the others that it took over. */
  get #takesOver(): boolean {
    return this.#manager === MANAGERS.apply;
  }

  #isRewriter(manager: string): boolean {
    return this.#kind.definitions.some(({ rewrittenBy }) => rewrittenBy?.includes(manager));
  }

  /** Undefined if there is nothing to hand over. */
  #handoverOf(object: KubeObject, wasInvalid: boolean): Handover | undefined {
    const entries = this.#takesOver ? clientSideEntries(object) : [];
    const displaced = this.#kind.definitions.flatMap(({ displaces }) => displaces?.(this.#manifest) ?? []);
    const fields = [
      ...displaced.filter((path) => valueAt(object, path) !== undefined).map(toFieldPath),
      ...(wasInvalid ? leftOfOtherChoices(this.#manifest, object) : []),
    ];
    return entries.length + fields.length > 0 ? { manager: this.#manager, entries, fields } : undefined;
  }

  #patch(body: unknown): WriteRequest {
    const { namespace, name } = this.#manifest.metadata;
    return { method: 'PATCH', ref: this.#kind, target: { namespace, name }, body };
  }
}

/** Throws the refusal of a trial that failed. */
function rehearsalOf(trial: Trial, way: Omit<Rehearsal, 'planned' | 'isNew'>): Rehearsal {
  if ('object' in trial) return { planned: trial.object, isNew: trial.isNew, ...way };
  throw 'conflict' in trial ? trial.conflict : trial.invalid;
}
