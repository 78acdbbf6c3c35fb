import type { KubeObject } from '../object.ts';

/** The values under which an object can be looked up. The function's identity names the index. */
export type Index<T extends KubeObject = KubeObject> = (object: T) => readonly string[];

export const byNamespace: Index = ({ metadata }) => [metadata.namespace ?? ''];

export const byOwner: Index = ({ metadata }) => metadata.ownerReferences?.map(({ uid }) => uid) ?? [];
