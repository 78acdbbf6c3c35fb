/** A run as the two APIs see it, and its id. */

import { badArgument, GateError, quote } from '../../base/errors.ts';
import { jsonIn } from '../../encoding/json.ts';
import type { Kind, KindDefinition } from '../../model/kind.ts';
import { isDone } from '../../model/runRules.ts';
import type { Execution } from '../execution.ts';
import type { Session } from '../session.ts';
import { decodeObjectKey } from './objectKey.ts';
import { objectRunner } from './objectRunner.ts';
import type { Runner, RunState } from './runner.ts';
import { termsOf, type Wait } from './terms.ts';

/** The part of a Runner that serves a run once it has a key. */
export type RunReader<State extends RunState = RunState> = Pick<
  Runner<State>,
  'encode' | 'decode' | 'follower' | 'message' | 'logSource' | 'details'
>;

/** Where a run is, and what judges it. */
export interface RunPlace<State extends RunState = RunState> {
  session: Session;
  kind: Kind;
  runner: RunReader<State>;
}

export type Run<State extends RunState = RunState> = State &
  RunPlace<State> & {
    id: string;
    cluster: string;
    done: boolean;
    /** About the write that started it. They are not stored, so only the answer to that write has them. */
    warnings?: readonly string[] | undefined;
  };

/** The Runner that a plug-in has given this kind, if one has. */
export function ownRunnerOf({ definitions }: Kind): Runner | undefined {
  return (definitions as (KindDefinition & { runner?: Runner })[]).findLast(({ runner }) => runner)?.runner;
}

/** A wait with a `for` is judged in the same way for every kind. */
export function placeOf(session: Session, kind: Kind, wait: Wait = {}): RunPlace & { runner: Runner } {
  const terms = termsOf(wait, session.execution.limits);
  const own = terms.goal === undefined ? ownRunnerOf(kind) : undefined;
  if (own && terms.failOn) throw badArgument('failOn', `needs for as well, because a ${kind.kind} has runs of its own`);
  return { session, kind, runner: own ?? objectRunner(terms) };
}

/**
 * An id is the Runner's JSON in base64url, a dot, and the cluster's name in the same encoding. Earlier releases also gave
 * out ids with no cluster, which mean the request's home.
 */
export function toRun<State extends RunState>({ session, kind, runner }: RunPlace<State>, state: State): Run<State> {
  const parts = [JSON.stringify(runner.encode(state.key)), session.cluster];
  const id = parts.map((part) => Buffer.from(part).toString('base64url')).join('.');
  return { ...state, session, kind, runner, id, cluster: session.cluster, done: isDone(state) };
}

export interface FoundRun<State extends RunState = RunState> extends RunPlace<State> {
  key: State['key'];
}

/** What an id names. It reads nothing, so the run may not exist. `others` have runs but are in no model. */
export function findRun(execution: Execution, id: string, others: readonly Omit<RunPlace, 'session'>[] = []): FoundRun {
  const [text = '', cluster, ...more] = id.split('.').map((part) => Buffer.from(part, 'base64url').toString());
  const json = more.length === 0 ? jsonIn(text) : undefined;
  const key = decodeObjectKey(json);
  const kind = key && execution.model.named(key.resource);
  if (key && kind) return { session: execution.session(cluster), kind, runner: objectRunner(), key };
  const owners = execution.model.kinds.map((each) => ({ kind: each, runner: ownRunnerOf(each) }));
  for (const { kind: other, runner } of [...others, ...owners]) {
    const ownKey = runner?.decode(json);
    if (runner && ownKey) return { session: execution.session(cluster), kind: other, runner, key: ownKey };
  }
  throw new GateError('NOT_FOUND', `${quote(id)} is not the id of a run.`);
}
