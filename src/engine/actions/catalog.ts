/** Finds a kind's actions among its definitions. */
import { GateError } from '../../base/errors.ts';
import type { Kind, KindDefinition } from '../../model/kind.ts';
import { declared } from './declared.ts';
import { type Procedure, TRIGGER } from './procedure.ts';

export type WithProcedures = KindDefinition & { procedures?: Readonly<Record<string, Procedure>> };

/** By name. Of two definitions that give one name, the later has its way. */
export function actionsOf({ definitions }: { definitions: readonly WithProcedures[] }): Map<string, Procedure> {
  const all = new Map<string, Procedure>();
  for (const { trigger, actions, procedures = {} } of definitions) {
    for (const [name, action] of Object.entries({ ...(trigger && { [TRIGGER]: trigger }), ...actions }))
      if (!all.get(name)?.runner) all.set(name, declared(action));
    for (const [name, procedure] of Object.entries(procedures)) all.set(name, procedure);
  }
  return all;
}

/** Throws NOT_FOUND for an action that the kind lacks. */
export function actionOf(kind: Kind, name: string): Procedure {
  const all = actionsOf(kind);
  const procedure = all.get(name);
  if (procedure) return procedure;
  const others = all.size > 0 ? `Their actions are: ${[...all.keys()].join(', ')}.` : 'They have no actions.';
  const advice = name === TRIGGER ? ' To wait for a write, give that write a wait.' : '';
  throw new GateError('NOT_FOUND', `${kind.resource} have no ${name.slice(0, 120)}. ${others}${advice}`);
}
