/** The object that answers a write. In GraphQL it is the source of the mutation's fields, and brings its Write to `_run`. */
import { normalizeObject } from '../../cluster/connection/objects.ts';
import { clusterOf, type KubeObject, type ResourceRef } from '../../kube/object.ts';
import type { Write } from './plan.ts';

const WRITE: unique symbol = Symbol('write');

type Answer = KubeObject & { [WRITE]?: Write | undefined };

/** The object as reads give it. As a symbol's value, the write is no part of its JSON. */
export function toAnswer(ref: ResourceRef, object: KubeObject, write?: Write): KubeObject {
  return Object.assign(normalizeObject({ ...ref, cluster: clusterOf(object) }, object), { [WRITE]: write });
}

/** Undefined for an object that was read, and for the result of a dry run. */
export function writeOf(object: Answer): Write | undefined {
  return object[WRITE];
}
