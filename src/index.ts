// The package's exports. Whatever is here is frozen once it has been released.
import type { KubeObject } from './kube/object.ts';
import type * as Actions from './model/actionRules.ts';
import type { PublicDefinition, UntypedObject } from './model/publicDefinition.ts';
import type * as Rules from './model/runRules.ts';

export type { Cause } from './base/errors.ts';
export { type Gateway, startGateway } from './gateway/gateway.ts';
export type { GatewayOptions } from './gateway/options.ts';
export type { KubeObject, ObjectKey, ResourceRef } from './kube/object.ts';
export type { ActionArgument, ActionCall } from './model/actionRules.ts';
export type { Health, HealthReport } from './model/health.ts';
export {
  BadInputError,
  type PublicColumn as Column,
  type PublicDefinition as KindDefinition,
  type PublicManyRelation as ManyRelation,
  type PublicOneRelation as OneRelation,
} from './model/publicDefinition.ts';
export type { RunPhase } from './model/runPhase.ts';
export type { CallerReads as RunReads, Verdict } from './model/runRules.ts';

export type Rollout<T extends KubeObject = UntypedObject> = Rules.Rollout<T, Rules.CallerReads>;
export type Action<T extends KubeObject = UntypedObject, Args = Actions.ActionArguments> = Actions.Action<
  T,
  Args,
  Rules.CallerReads
>;
export type Trigger<T extends KubeObject = UntypedObject, Args = Actions.ActionArguments> = Action<T, Args>;
export type ActionRun = Actions.ActionRun<Rules.CallerReads>;

/** Gives a kind definition its type, for editors and TypeScript. `T` is the type of the kind's objects. */
export function defineKind<T extends KubeObject = UntypedObject>(definition: PublicDefinition<T>): PublicDefinition<T> {
  return definition;
}
