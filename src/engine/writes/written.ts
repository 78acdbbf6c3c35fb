/** Remembers what request an object is the answer to, so that the run of that write can be named afterwards. */
import type { Target } from '../../cluster/connection/paths.ts';
import { isJsonObject, type JsonObject, type KubeObject } from '../../kube/object.ts';
import type { Write } from '../runs/runner.ts';

/**
 * Called once a write is known to be well-formed, and before anything is sent. It may refuse the write. It gives the
 * object as it is now, if that is wanted and there is one.
 */
export type BeforeWrite = (target: Target, creates: boolean) => Promise<KubeObject | undefined>;

const writes = new WeakMap<KubeObject, Write>();

export function recordWrite(write: Write): KubeObject {
  writes.set(write.object, write);
  return write.object;
}

export function writeOf(object: KubeObject): Write | undefined {
  return writes.get(object);
}

/** The paths that a manifest or a merge patch names, to a depth of two. */
export function pathsIn(body: JsonObject): string[][] {
  return Object.entries(body).flatMap(([key, value]) => {
    if (value === undefined) return [];
    return isJsonObject(value) ? Object.keys(value).map((below) => [key, below]) : [[key]];
  });
}
