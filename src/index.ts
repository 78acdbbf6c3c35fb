// The package's exports. Whatever is here is frozen once it has been released.
import type { Plugin } from './api/plugin.ts';
import type { KubeObject } from './kube/object.ts';

export { type Gateway, startGateway } from './gateway/gateway.ts';
export type { GatewayOptions } from './gateway/options.ts';
export type { KubeObject, Plugin as KindDefinition };

/** Gives a kind definition its type, for editors and TypeScript. `T` is the type of the kind's objects. */
export function defineKind<T extends KubeObject = KubeObject>(definition: Plugin<T>): Plugin<T> {
  return definition;
}
