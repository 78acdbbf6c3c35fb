import type { Work } from '../base/scheduler.ts';
import type { JsonObject } from '../kube/object.ts';
import { stringifyJson } from './json.ts';
import { roughLength } from './weigh.ts';

/** About a millisecond of work. */
const CHUNK_LENGTH = 128 * 1024;
/** Anything deeper than a query can select is a part of one stored object, which is small enough to write at once. */
const MAX_DESCENT = 40;

interface Output {
  pending: string;
  emit(text: string): void;
}

/**
 * Writes a large value as JSON, piece by piece, so that neither one long pause nor one huge string is needed.
 * A piece never ends inside a string or a number.
 */
export function* jsonChunks(root: unknown, emit: (text: string) => void): Work<void> {
  const output: Output = { pending: '', emit };
  yield* write(root, 0, output);
  if (output.pending !== '') emit(output.pending);
}

function* write(value: unknown, depth: number, output: Output): Work<void> {
  if (
    typeof value !== 'object' ||
    value === null ||
    depth > MAX_DESCENT ||
    roughLength(value, CHUNK_LENGTH) <= CHUNK_LENGTH
  ) {
    output.pending += stringifyJson(value) ?? 'null';
  } else if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) {
      output.pending += index === 0 ? '[' : ',';
      yield* write(item, depth + 1, output);
    }
    output.pending += ']';
  } else {
    const keys = Object.keys(value).filter((key) => (value as JsonObject)[key] !== undefined);
    for (const [index, key] of keys.entries()) {
      output.pending += `${index === 0 ? '{' : ','}${JSON.stringify(key)}:`;
      yield* write((value as JsonObject)[key], depth + 1, output);
    }
    output.pending += keys.length === 0 ? '{}' : '}';
  }
  if (output.pending.length < CHUNK_LENGTH) return;
  output.emit(output.pending);
  output.pending = '';
  yield;
}
