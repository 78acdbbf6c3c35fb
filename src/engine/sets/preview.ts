/** What a prepared request will do, as the rows of a run. */

import { BYTES_PER_VALUE } from '../../base/account.ts';
import type { Work } from '../../base/scheduler.ts';
import type { JsonObject } from '../../kube/object.ts';
import type { RunObject } from '../runs/runObject.ts';
import type { Session } from '../session.ts';
import { contentOf, isJob } from './actions.ts';
import { unifiedDiff } from './diff.ts';
import { NOT_THIS_TIME } from './entries.ts';
import { NOT_PRUNED } from './judge.ts';
import { type Identity, servedKind } from './members.ts';
import { memberId } from './membership.ts';
import type { Intent, Prepared } from './prepare.ts';
import { masked } from './secrets.ts';

export function rowsOf({ context, waves, skipped, strays }: Prepared, { terms }: Intent): RunObject[] {
  const row = ({ resource, namespace, name }: Identity, action: RunObject['action'], message?: string): RunObject => ({
    ...{ cluster: context.session.cluster, resource, namespace, name },
    ...{ action, message, phase: 'PENDING' },
  });
  return [
    ...waves.flat().map(({ member, action, blockedBy }) => row(member, action, blockedBy)),
    ...skipped.map((hook) => row(hook, 'SKIP', NOT_THIS_TIME)),
    ...strays.map(({ entry, keptBecause }) => {
      const why = keptBecause ?? (terms.prunes ? undefined : NOT_PRUNED);
      return row(entry, why ? 'LEAVE' : 'PRUNE', why);
    }),
  ];
}

/** The rows of a dry run, with their diffs. */
export function* previewOf(prepared: Prepared, intent: Intent): Work<RunObject[]> {
  const { session } = prepared.context;
  const sides = new Map<string, (object | undefined)[]>();
  for (const { member, live, before = live, planned } of prepared.waves.flat()) sides.set(member.id, [before, planned]);
  for (const { entry, live } of prepared.strays) sides.set(memberId(entry), [live, undefined]);
  const deferred = new Set(prepared.waves.flat().flatMap(({ member, isDeferred }) => (isDeferred ? member.id : [])));
  const rows: RunObject[] = [];
  for (const row of rowsOf(prepared, intent)) {
    const changes = ['CREATE', 'UPDATE', 'REPLACE', 'PRUNE'].includes(row.action);
    const [before, after] = (changes ? (sides.get(memberId(row)) ?? []) : []).map(
      (side) => side && shown(session, row, side),
    );
    const name = [row.resource, row.namespace, row.name].filter(Boolean).join('/');
    const diff = changes ? yield* unifiedDiff(name, ...masked(before, after)) : undefined;
    session.execution.account.spend((diff?.length ?? 0) / BYTES_PER_VALUE);
    const note = deferred.has(memberId(row))
      ? 'It needs another object of the set, so it is checked in full at its turn.'
      : undefined;
    rows.push({ ...row, phase: 'SUCCEEDED', message: row.message ?? note, diff });
  }
  return rows;
}

function shown(session: Session, { resource }: RunObject, object: object): JsonObject {
  if (!isJob(object)) return contentOf(object);
  // Its definition takes out the selector and the labels that are made from its uid.
  const content = structuredClone(contentOf(object));
  for (const definition of servedKind(session, resource)?.definitions ?? []) definition.prepare?.(content);
  return content;
}
