/** Checks a request against one cluster, and works out all that it will do there. Nothing here stores anything. */
import { randomBytes } from 'node:crypto';
import { badArgument, GateError, ignoring } from '../../base/errors.ts';
import type { MaybePromise } from '../../base/scheduler.ts';
import { weigh } from '../../encoding/weigh.ts';
import { type KubeObject, keyOf } from '../../kube/object.ts';
import type { Kind } from '../../model/kind.ts';
import { whyUnprovable } from '../runs/proof.ts';
import { placeOf } from '../runs/run.ts';
import { rememberedOfPlan } from '../runs/runDetails.ts';
import type { Session } from '../session.ts';
import { planDelete } from '../writes/delete.ts';
import { isRunningTask, whyKept } from './actions.ts';
import {
  checkAhead,
  checkRights,
  crdIdOf,
  kindFromCrd,
  namespaceIdOf,
  referencesOf,
  validateElsewhere,
} from './ahead.ts';
import { contentDigestOf } from './content.ts';
import { entriesOf, type Stray, wroteSpec } from './entries.ts';
import { Faults, isRefusal } from './faults.ts';
import { asMember, hasSucceeded, Judge, type SetTerms } from './judge.ts';
import { type Entry, type Ledger, LedgerStore } from './ledger.ts';
import { inParallel, readMany } from './live.ts';
import { type Document, type Identity, type Member, resolveMembers, servedKind } from './members.ts';
import { idOfSet, memberId, parentOf, type SetName, wasAppliedBy } from './membership.ts';
import { byRank, wavesOf } from './order.ts';
import { withoutSecrets } from './secrets.ts';
import { APPLY_SETS } from './setKind.ts';
import { changesSpec, entryOf, planStep, type SetContext, STILL_RUNNING, type Step, widthFor } from './steps.ts';

/** What a request wants of each of its clusters. */
export interface Intent extends Pick<SetContext, 'force' | 'dryRun' | 'deadline'> {
  set: SetName;
  /** Empty for a removal. */
  documents: readonly Document[];
  fingerprint: string;
  terms: SetTerms;
  requestedAt: number;
}

export interface Prepared {
  context: SetContext;
  /** What to store before the first write. */
  ledger: Ledger;
  waves: Step[][];
  strays: Stray[];
  skipped: Identity[];
}

/** Throws one refusal that lists every fault. */
export async function prepare(session: Session, intent: Intent): Promise<Prepared> {
  const { set, documents, force, dryRun, deadline, terms } = intent;
  await session.kinds.starting;
  const store = new LedgerStore(set);
  const previous = await store.read(session);
  if (!previous && terms.removes) throw noSuchSet(set);
  const { content, ...head } = await headOf(session, store, intent);
  const context = { session, store, setId: idOfSet(set), revision: head.revision, force, dryRun, deadline };

  const faults = new Faults();
  const { members, skipped } = await resolveMembers(session, { set, documents, occasion: head.occasion }, faults);
  if (members.length === 0 && !terms.removes) {
    faults.throwIfAny();
    throw new GateError('BAD_USER_INPUT', 'The body holds no object but hooks that do not run now.');
  }
  const order = wavesOf(members);
  if (deadline === undefined && !dryRun && (order.length > 1 || members.some(({ timing }) => timing.part)))
    throw badArgument(
      'wait',
      'is needed, since the set has hooks or several waves, and each must succeed before the next',
    );
  const steps = await planMembers(context, members, faults);
  const named = new Set([...members, ...skipped].map(memberId));
  const others = previous?.entries.filter((entry) => entry.member && !named.has(memberId(entry))) ?? [];
  const strays = await planStrays(context, others, [...steps.values()], terms, faults);

  const waves = order.map((wave) => wave.flatMap(({ id }) => steps.get(id) ?? []));
  const ledger = {
    ...head,
    content: await content,
    entries: entriesOf({ previous, revision: head.revision, steps: waves.flat(), skipped, strays }),
  };
  const parent = parentOf(set);
  await (steps.get(namespaceIdOf(set))?.action === 'CREATE'
    ? checkRights(session.fork(), APPLY_SETS, parent, ['patch', 'create'])
    : store.rehearse(session, ledger, Boolean(terms.removes))
  ).catch(faults.at({ place: `the set's ConfigMap ${keyOf(parent)}` }));
  faults.throwIfAny();
  return { context, ledger, waves, strays, skipped };
}

export function noSuchSet(set: SetName): GateError {
  return new GateError('NOT_FOUND', `There is no apply set ${keyOf(set)}.`);
}

/** A ledger without its entries. The digest is slow on purpose, so a new set's is worked out beside the checks. */
type Head = Omit<Ledger, 'entries' | 'content'> & { content: MaybePromise<string> };

/** The stored one for a repeat, and else that of a new revision. */
async function headOf(session: Session, store: LedgerStore, intent: Intent): Promise<Head> {
  const { fingerprint, requestedAt, terms } = intent;
  const previous = store.ledger;
  const randomText = (): string => randomBytes(12).toString('base64url');
  const salt = previous?.salt ?? randomText();
  const content = terms.removes ? '' : contentDigestOf(fingerprint, salt);
  if (previous && previous.content === (await content)) return previous;
  const installed =
    !terms.removes &&
    previous !== undefined &&
    (previous.installed || (await succeededUnseen(session, previous, intent)));
  return { revision: randomText(), content, salt, requestedAt, installed, occasion: installed ? 'upgrade' : 'install' };
}

/** Whether an install has succeeded after its request ended. */
async function succeededUnseen(
  session: Session,
  { content, revision }: Ledger,
  { set, terms }: Intent,
): Promise<boolean> {
  if (!content) return false;
  const judge = new Judge(new LedgerStore(set), revision, { settle: terms.settle, asItStands: true });
  const { rows, superseded } = await judge.look(session, false, () => false);
  return !superseded && rows.every(hasSucceeded);
}

/** The steps by their members' ids. A member with a fault has none. */
async function planMembers(
  context: SetContext,
  members: readonly Member[],
  faults: Faults,
): Promise<Map<string, Step>> {
  const { session, dryRun, deadline } = context;
  const steps = new Map<string, Step>();
  const inBody = new Set(members.map(({ id }) => id));
  const futureKinds = new Map<string, Promise<Kind>>();
  const isNew = (id: string): boolean => steps.get(id)?.action === 'CREATE';
  // What cannot be read now is refused with its document, when it is planned.
  const live = await readMany(session, context.setId, members, () => ignoring('FORBIDDEN'));

  async function defer(member: Member, object: KubeObject | undefined, step?: Step): Promise<Step> {
    const fork = session.fork();
    const crd = steps.get(crdIdOf(member))?.planned;
    const kindId = `${member.resource} ${member.ref.version}`;
    if (crd && !futureKinds.has(kindId)) futureKinds.set(kindId, kindFromCrd(crd, member.ref));
    const kind = (await futureKinds.get(kindId)) ?? servedKind(fork, member.resource);
    if (!kind) throw new GateError('NOT_INSTALLED', `This cluster does not serve ${member.resource}.`);
    await fork.execution.account.turn(weigh(member.manifest));
    const planned = await checkAhead(
      fork,
      member,
      kind,
      object && !step ? ['get', 'patch'] : ['get', 'patch', 'create'],
    );
    if (!crd && isNew(namespaceIdOf(member))) await validateElsewhere(fork, member);
    return { member, live: object, action: object ? 'UPDATE' : 'CREATE', ...step, planned, isDeferred: true };
  }

  async function planOrDefer(member: Member): Promise<Step> {
    const [object, crd] = [live.get(member.id), crdIdOf(member)];
    if (isNew(namespaceIdOf(member)) || isNew(crd)) return defer(member, undefined);
    try {
      const step = await planStep(context, member, object, { retries: () => true });
      return step.isDeferred ? await defer(member, step.live, step) : step;
    } catch (error) {
      const isEarly =
        steps.get(crd)?.action === 'UPDATE'
          ? ['BAD_USER_INPUT', 'NOT_INSTALLED']
          : referencesOf(member).some(isNew)
            ? ['FORBIDDEN', 'NOT_FOUND']
            : [];
      if (isRefusal(error) && isEarly.includes(error.code)) return defer(member, object);
      throw error;
    }
  }

  async function check(member: Member): Promise<void> {
    // The fault of its Namespace or its CRD is listed, and would be the cause of any that it has.
    if ([namespaceIdOf(member), crdIdOf(member)].some((id) => inBody.has(id) && !steps.has(id)) && !live.has(member.id))
      return;
    const step = await planOrDefer(member);
    if (step.blockedBy && ((deadline === undefined && !dryRun) || member.resource === 'namespaces'))
      throw new GateError('CONFLICT', step.blockedBy);
    await checkFollowable(context, step);
    steps.set(member.id, step);
  }

  for (const group of byRank(members, ({ rank }) => rank)) {
    await inParallel(
      group,
      (member) => check(member).catch((error) => faults.at(member)(withoutSecrets(error, member.manifest))),
      widthFor(group),
    );
  }
  return steps;
}

/** Refuses what no dry run has: a lack of the rights to judge the member, and a wait that nothing could end. */
async function checkFollowable(context: SetContext, step: Step): Promise<void> {
  const { member, live } = step;
  const kind = servedKind(context.session, member.resource);
  if (!kind) return;
  const session = context.session.fork();
  // An aggregated API gets no dry run, which would have checked the rights to write.
  if (kind.source?.aggregated) await checkRights(session, member.ref, member, live ? ['patch'] : ['patch', 'create']);
  // The answer tells how each member stands, so the caller needs the rights of a wait in any case.
  await placeOf(session, kind).runner.admit(session, asMember(kind), member, step.plan);

  const earlier = entryOf(context, member);
  const needsProof = step.action === 'CREATE' || changesSpec(step) || (earlier && wroteSpec(earlier));
  if (context.deadline === undefined || !needsProof) return;
  const remembered = step.plan ? rememberedOfPlan(kind, step.plan) : earlier?.run?.remembered;
  const why = whyUnprovable(asMember(kind, true), (step.planned as KubeObject | undefined) ?? live, remembered);
  if (why) throw badArgument('wait', `${why} A set takes no "for", but a rule in --health-rules lets it wait.`);
}

/** Of the members that the body lacks, those that still exist. */
async function planStrays(
  { session, setId, dryRun, deadline }: SetContext,
  entries: readonly Entry[],
  steps: readonly Step[],
  { prunes }: SetTerms,
  faults: Faults,
): Promise<Stray[]> {
  const at = (object: Identity): ReturnType<Faults['at']> =>
    faults.at({ place: memberId(object), line: Number.MAX_VALUE });
  const live = await readMany(session, setId, entries, at);
  // One object can have two names, as an Event has in its two API groups.
  const inBody = new Set(steps.map((step) => step.live?.metadata.uid));
  const strays = entries.flatMap((entry): Stray[] => {
    const object = live.get(memberId(entry));
    if (!session.execution.latestModel.named(entry.resource))
      return [{ entry, keptBecause: `This gateway does not serve ${entry.resource}.` }];
    if (!object || !wasAppliedBy(setId, object) || inBody.has(object.metadata.uid)) return [];
    return [{ entry, live: object, keptBecause: whyKept(entry.resource, object) }];
  });
  async function check({ entry, live, keptBecause }: Stray): Promise<void> {
    const kind = servedKind(session, entry.resource);
    if (!kind || !live || keptBecause) return;
    if (isRunningTask(live) && deadline === undefined && !dryRun) throw new GateError('CONFLICT', STILL_RUNNING);
    const fork = session.fork();
    await fork.access.authorize('get', kind, entry);
    if (kind.source?.aggregated) return checkRights(fork, kind, entry, ['delete']);
    await planDelete(fork, kind, { namespace: entry.namespace, name: entry.name, dryRun }).catch(ignoring('NOT_FOUND'));
  }
  if (prunes)
    await inParallel(strays, (stray) =>
      check(stray).catch((error) => at(stray.entry)(withoutSecrets(error, stray.live))),
    );
  return strays;
}
