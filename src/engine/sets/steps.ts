/** Plans what is to be done to one member. Nothing here stores anything. */
import { randomBytes } from 'node:crypto';
import { GateError, hasCode } from '../../base/errors.ts';
import { equalJson } from '../../encoding/json.ts';
import { roughLength, weigh } from '../../encoding/weigh.ts';
import { type JsonObject, type KubeObject, own, valueAt, without } from '../../kube/object.ts';
import type { Kind } from '../../model/kind.ts';
import type { RunAction } from '../runs/runObject.ts';
import type { Session } from '../session.ts';
import { planApply } from '../writes/apply.ts';
import { planDelete } from '../writes/delete.ts';
import { type Plan, type Precondition, readStored } from '../writes/plan.ts';
import { actionOfApply, hasRun, isJob, isRunningTask, outcomeOf, REVISION_ANNOTATION, TTL } from './actions.ts';
import { isRefusal } from './faults.ts';
import type { Entry, LedgerStore } from './ledger.ts';
import { readOne, WIDTH } from './live.ts';
import { type Member, servedKind } from './members.ts';
import { checkOwner, ourFieldsOf } from './membership.ts';
import { withoutSecrets } from './secrets.ts';

/** One request's work on one set in one cluster. */
export interface SetContext {
  session: Session;
  store: LedgerStore;
  setId: string;
  revision: string;
  force: boolean;
  dryRun: boolean;
  /** When the wait ends. Undefined if the request has none. */
  deadline: number | undefined;
}

export interface Step {
  member: Member;
  action: RunAction;
  /** The version that the step was planned for. Its write fails on any other. */
  live?: KubeObject | undefined;
  /** What to commit: an apply, or for REPLACE the deletion that comes first. Undefined if there is nothing yet. */
  plan?: Plan | undefined;
  /** For the diff: `live` in the manifest's version of the kind, and what the object will be. */
  before?: KubeObject;
  planned?: object | undefined;
  /** What has to end before the step can be taken. */
  blockedBy?: string | undefined;
  /** It needs another object of the set, so it is planned at its turn. */
  isDeferred?: boolean;
}

export const STILL_RUNNING = 'It is still running, and is never stopped. It must end first, or be deleted.';

const MAX_ATTEMPTS = 8;
const LARGE_BYTES = 128 * 1024;

/** The answers about large objects, such as CRDs, would hold up other callers if many arrived together. */
export function widthFor(members: readonly Member[]): number {
  return members.some(({ manifest }) => roughLength(manifest, LARGE_BYTES) > LARGE_BYTES) ? 2 : WIDTH;
}

export function versionOf({ metadata: { uid, resourceVersion } }: KubeObject): Precondition {
  return { uid, resourceVersion };
}

export function isHookTask({ isTask, timing }: Member): boolean {
  return isTask && timing.part !== 0;
}

export function changesSpec({ action, live, plan }: Step): boolean {
  return action === 'UPDATE' && plan?.planned.metadata.generation !== live?.metadata.generation;
}

/** What the ledger has of a member for this request's body. Undefined if the body is a new one. */
export function entryOf({ store, revision }: SetContext, { id }: Member): Entry | undefined {
  return store.ledger?.revision === revision ? store.entry(id) : undefined;
}

export interface StepOptions {
  /** Whether a hook that failed is to run again, given its Job. A request tries each hook only once. */
  retries(live: KubeObject | undefined): boolean;
  /** Called after each read of the object, and before anything is concluded from it. */
  afterRead?(): Promise<void>;
}

/** `expected` is the object as last seen. If the API server has another version by now, the step is for that one. */
export async function planStep(
  context: SetContext,
  member: Member,
  expected: KubeObject | undefined,
  { retries, afterRead }: StepOptions,
): Promise<Step> {
  for (let [attempt, live] = [1, expected]; ; attempt++) {
    await afterRead?.();
    await context.session.execution.account.turn(weigh(member.manifest));
    try {
      return await planFor(context, member, live, retries(live));
    } catch (error) {
      const now = isRefusal(error) && attempt < MAX_ATTEMPTS ? await readOne(context.session, member) : live;
      if (now?.metadata.resourceVersion === live?.metadata.resourceVersion)
        throw withoutSecrets(error, member.manifest, live);
      live = now;
    }
  }
}

async function planFor(
  context: SetContext,
  member: Member,
  live: KubeObject | undefined,
  retries: boolean,
): Promise<Step> {
  const { revision, force, dryRun } = context;
  const session = context.session.fork();
  const kind = servedKind(session, member.resource);
  if (!kind) throw new GateError('NOT_INSTALLED', `This cluster has no ${member.resource}.`);
  if (live && !force) checkOwner(context.setId, live);
  const entry = entryOf(context, member);
  if (isHookTask(member) ? hasRun(live, entry, revision, retries) : !live && hasExpired(member, entry))
    return { member, live, action: 'UNCHANGED' };

  const apply = (manifest: JsonObject, precondition: Precondition): Promise<Plan> =>
    planApply(session, kind, manifest, { force, dryRun: dryRun && !kind.source?.aggregated, precondition });
  if (!live) {
    const plan = await apply(manifestFor(context, member, undefined), 'absent');
    return { member, action: 'CREATE', plan, planned: plan.planned };
  }
  if (live.metadata.deletionTimestamp)
    return {
      member,
      live,
      action: 'CREATE',
      isDeferred: true,
      blockedBy: 'It is being deleted, and must be gone first.',
    };

  async function replace(old: KubeObject): Promise<Step> {
    // The API server checks a new object only under a name that is free.
    const standIn = `${member.name.slice(0, 50)}x${randomBytes(6).toString('hex')}`;
    const { planned } = await apply(withMetadata(manifestFor(context, member, undefined), { name: standIn }), 'absent');
    const plan = await planDelete(session, kind as Kind, { ...old.metadata, dryRun, precondition: versionOf(old) });
    const blockedBy = isRunningTask(old) ? STILL_RUNNING : undefined;
    return {
      member,
      live,
      action: 'REPLACE',
      plan,
      planned: withMetadata({ ...planned }, { name: member.name }),
      blockedBy,
    };
  }
  if (isHookTask(member)) return replace(live);
  const plan = await apply(manifestFor(context, member, live), versionOf(live)).catch((error) => {
    // Nearly all of a Job's fields are immutable. A policy's refusal names no field, and is no reason to run it again.
    if (!member.isTask || !hasCode(error, 'BAD_USER_INPUT') || !error.causes?.length) throw error;
  });
  if (!plan) return replace(live);

  const { planned } = plan;
  const before =
    planned.apiVersion === live.apiVersion ? live : ((await readStored(session, member.ref, member)) ?? live);
  const action = actionOfApply(before, planned);
  if (action === 'REPLACE') return replace(live);
  if (action === 'UNCHANGED' && equalJson(ourFieldsOf(before)?.fieldsV1, ourFieldsOf(planned)?.fieldsV1))
    return { member, live, action };
  return { member, live, action, plan: { ...plan, before: live }, before, planned };
}

/** Whether a Job that is gone has succeeded for this revision, and was then removed as its manifest asks. */
function hasExpired({ manifest }: Member, entry: Entry | undefined): boolean {
  return entry?.outcome === 'SUCCEEDED' && hasTtl(manifest);
}

export function hasTtl(job: unknown): boolean {
  return isJob(job) && valueAt(job, ['spec', TTL]) != null;
}

/**
 * A Job that is waited for gets its time to live only once the ledger has its outcome. Otherwise it could end and be
 * deleted while no request looks, and nobody could tell whether it has run.
 */
function manifestFor({ revision, deadline }: SetContext, member: Member, live: KubeObject | undefined): JsonObject {
  const manifest = wholeManifest(member, revision);
  const holdsBack = deadline !== undefined && hasTtl(manifest) && !hasTtl(live) && !outcomeOf(live);
  return holdsBack ? { ...manifest, spec: without(manifest.spec as JsonObject, [TTL]) } : manifest;
}

export function wholeManifest(member: Member, revision: string): JsonObject {
  const { manifest } = member;
  if (!isHookTask(member)) return manifest;
  const annotations = {
    ...(valueAt(manifest, ['metadata', 'annotations']) as JsonObject),
    [REVISION_ANNOTATION]: revision,
  };
  return withMetadata(manifest, { annotations });
}

export function withMetadata(object: JsonObject, metadata: JsonObject): JsonObject {
  return { ...object, metadata: { ...(own(object, 'metadata') as JsonObject), ...metadata } };
}
