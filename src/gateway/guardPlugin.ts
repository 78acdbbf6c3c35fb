// Stands between the engine and a user's definition, whose functions may throw or give what their types rule out.

import type { Logger } from 'pino';
import type { Plugin } from '../api/plugin.ts';
import { GateError, invalidManifest, messageOf } from '../base/errors.ts';
import type { MaybePromise } from '../base/scheduler.ts';
import { keyOf, own } from '../kube/object.ts';
import type { Action } from '../model/actionRules.ts';
import { HEALTH_VALUES, type HealthRule } from '../model/health.ts';
import type { Column, ColumnType, ScalarColumnType } from '../model/kind.ts';
import type { PublicDefinition } from '../model/publicDefinition.ts';
import { RUN_PHASES } from '../model/runPhase.ts';
import type { Verdict } from '../model/runRules.ts';

const FITS: Record<ScalarColumnType, (value: unknown) => boolean> = {
  String: (value) => typeof value === 'string',
  Int64: Number.isSafeInteger,
  Float: Number.isFinite,
  Boolean: (value) => typeof value === 'boolean',
  DateTime: (value) => typeof value === 'string' && !Number.isNaN(Date.parse(value)),
  StringList: (value) => Array.isArray(value) && value.every((item) => typeof item === 'string'),
};

export function guardPlugin(plugin: PublicDefinition, log: Logger): Plugin {
  const { columns, health, prepare, check, rollout, actions = {}, trigger } = plugin;
  return {
    ...plugin,
    columns: columns?.map((column) => guardedColumn(column, log)),
    health: health && guardedHealth(health),
    prepare: refusing(prepare),
    check: refusing(check),
    rollout: rollout && { ...rollout, judge: judging(rollout.judge?.bind(rollout)) },
    actions: Object.fromEntries(Object.entries(actions).map(([name, action]) => [name, guardedAction(action)])),
    trigger: trigger && guardedAction(trigger),
  };
}

function guardedAction(action: Action): Action {
  return {
    ...action,
    refusal: refusing(action.refusal?.bind(action)),
    token: refusing(action.token?.bind(action)),
    patch: refusing(action.patch?.bind(action)),
    create: refusing(action.create?.bind(action)),
    statusPatch: refusing(action.statusPatch?.bind(action)),
    judge: judging(action.judge?.bind(action)),
  };
}

/** A `judge` that gives no verdict has a bug. To go by the object's health instead could be a false success. */
function judging<Args extends unknown[]>(
  judge: ((...args: Args) => MaybePromise<Verdict>) | undefined,
): ((...args: Args) => Promise<Verdict>) | undefined {
  if (!judge) return undefined;
  return async (...args) => {
    const verdict = await judge(...args);
    if (RUN_PHASES.includes(verdict?.phase)) return { ...verdict, message: verdict.message?.toString() };
    throw new Error(`A plug-in's judge must give { phase }, with one of ${RUN_PHASES.join(', ')}.`);
  };
}

/** Lets a function that runs before the write refuse the request, by throwing a BadInputError or rejecting with one. */
function refusing<Args extends unknown[], Result>(
  rule: ((...args: Args) => Result) | undefined,
): ((...args: Args) => Result) | undefined {
  if (!rule) return undefined;
  return (...args) => {
    try {
      const result = rule(...args);
      return result instanceof Promise ? (result.catch(refuse) as Result) : result;
    } catch (error) {
      return refuse(error);
    }
  };
}

/** The error is known by its name, because a plug-in may import another copy of the package than the one that runs it. */
function refuse(error: unknown): never {
  if (!(error instanceof Error && error.name === 'BadInputError')) throw error;
  const [field, message] = [own(error, 'field'), error.message];
  if (own(error, 'status') === 409) throw new GateError('CONFLICT', message);
  if (typeof field === 'string') throw invalidManifest([{ field, message }]);
  throw new GateError('BAD_USER_INPUT', message, { status: 422 });
}

/** A rule that throws gives UNKNOWN, and so does one whose answer is no health. */
function guardedHealth(rule: HealthRule): HealthRule {
  return (object) => {
    const report = rule(object) ?? undefined;
    if (report === undefined) return undefined;
    if (HEALTH_VALUES.includes(report.health)) return { ...report, message: report.message?.toString() };
    throw new Error(`A plug-in's rule must give { health }, with one of ${HEALTH_VALUES.join(', ')}.`);
  };
}

/**
 * A user's column meets objects that its author never saw. Where it throws, or gives a value of another type, that
 * one value is null, as a printer column's would be, and the log says so once. The rest of the list is not lost.
 */
function guardedColumn(column: Column, log: Logger): Column {
  let reported = false;
  return {
    ...column,
    value(object, related) {
      try {
        const value = column.value(object, related) ?? null;
        if (value === null || fits(column.type, value)) return value;
        throw new Error("Its value is not of the column's type.");
      } catch (error) {
        const details = { column: column.name, kind: object.kind, object: keyOf(object.metadata) };
        if (!reported)
          log.warn({ ...details, problem: messageOf(error) }, "a plug-in's column failed, and reads as null");
        reported = true;
        return null;
      }
    },
  };
}

function fits(type: ColumnType, value: unknown): boolean {
  return typeof type === 'object' ? type.values.includes(value as string) : FITS[type](value);
}
