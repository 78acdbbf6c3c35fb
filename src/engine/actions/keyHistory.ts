/** The idempotency keys that an object has been given with its actions, kept in an annotation on that object. */
import { z } from 'zod';
import type { KubeObject } from '../../kube/object.ts';
import { StoredList } from '../../kube/storedList.ts';
import { runDetailsSchema } from '../runs/objectKey.ts';

export const KEYS_ANNOTATION = 'kubegate.dev/keys';

const REMEMBERED_KEYS = 200;
/**
 * All of an object's annotations share 256 KiB. The built-in actions' 200 entries take under 50 KiB, so this bound
 * matters only for a plug-in's action with long tokens.
 */
const MAX_BYTES = 64 * 1024;

const keyedRun = z.object({
  /** The hash of the idempotency key. */
  key: z.string(),
  /** The digest of the action's arguments, if it had any. */
  args: z.string().optional(),
  run: z.object(runDetailsSchema.shape),
  /** The action's second write may not have been made yet. */
  pending: z.literal(true).optional(),
});
const history = new StoredList(KEYS_ANNOTATION, keyedRun);

export type KeyedRun = z.infer<typeof keyedRun>;

export function findKeyed(object: KubeObject, key: string): KeyedRun | undefined {
  return history.read(object).find((entry) => entry.key === key);
}

/** The annotation to merge into the object so that it holds this entry, as its newest. */
export function withKeyed(object: KubeObject, entry: KeyedRun): Record<string, string> {
  const entries = [...history.read(object).filter(({ key }) => key !== entry.key), entry].slice(-REMEMBERED_KEYS);
  let bytes = bytesOf(entries);
  while (bytes > MAX_BYTES && entries.length > 1) bytes -= bytesOf(entries.shift());
  return history.write(object, entries);
}

function bytesOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}
