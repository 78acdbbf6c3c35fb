/**
 * JSON as the API server can store it: with integers up to 2^63, and nested thousands of levels deep. The built-in
 * functions round the first and overflow the stack on the second, so whatever may hold a stored object, or a part of
 * one, goes through these. An integer that a number cannot hold exactly is a `bigint`.
 */

import { randomUUID } from 'node:crypto';
import { atOnce, type Work } from '../base/scheduler.ts';
import { type JsonObject, own } from '../kube/object.ts';
import { roughLength } from './weigh.ts';

/** Most texts have no number of 16 digits, and need no closer look. Spelling digits out lets V8 skip most of the text. */
const MAY_HAVE_LARGE_INTEGER = /\d\d\d\d\d\d\d\d\d{8}(?<=(?:^|[:,[])\s*-?\d{16})/;
/** Stands before an integer's digits while it passes through JSON.parse as a string. No caller can know it. */
const MARK = randomUUID();

/** Like JSON.parse, but keeps every integer of up to 64 bits exact. */
export function parseJson(text: string): unknown {
  if (!MAY_HAVE_LARGE_INTEGER.test(text)) return JSON.parse(text);
  const root = [JSON.parse(quoteLargeIntegers(text))];
  const pending: object[] = [root];
  for (let holder = pending.pop(); holder; holder = pending.pop()) {
    for (const [key, value] of Object.entries(holder)) {
      if (key.startsWith(MARK)) throw new SyntaxError('A key in JSON must be a string.');
      if (typeof value === 'object' && value !== null) pending.push(value);
      else if (typeof value === 'string' && value.startsWith(MARK))
        (holder as JsonObject)[key] = BigInt(value.slice(MARK.length));
    }
  }
  return root[0];
}

/** JSON.parse, for a text that need not be JSON. It is then undefined. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function quoteLargeIntegers(text: string): string {
  let quoted = '';
  let copied = 0;
  let inString = false;
  for (const { 0: token, index } of text.matchAll(/\\.|"|[-\d][-+.\deE]{15,}/gs)) {
    if (token === '"') inString = !inString;
    if (inString || !/^-?[1-9]\d{15,19}$/.test(token) || Number.isSafeInteger(Number(token))) continue;
    quoted += `${text.slice(copied, index)}"${MARK}${token}"`;
    copied = index + token.length;
  }
  return quoted + text.slice(copied);
}

/** Like JSON.stringify, but for any depth, and with a `bigint` as a number. The value must have no cycles. */
export function stringifyJson(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch (error) {
    // A RangeError is the stack's overflow, and this TypeError is the refusal of a bigint.
    if (!(error instanceof RangeError || (error instanceof TypeError && error.message.includes('BigInt')))) throw error;
    const parts: string[] = [];
    atOnce(
      jsonChunks(
        value,
        (text) => parts.push(text),
        () => false,
      ),
    );
    return parts.join('');
  }
}

/** About a millisecond of work. */
const CHUNK_LENGTH = 128 * 1024;
/** Anything deeper than a query can select is a part of one stored object, which is small enough to write at once. */
const MAX_DESCENT = 40;

function isSmall(value: object, depth: number): boolean {
  return depth > MAX_DESCENT || roughLength(value, CHUNK_LENGTH) <= CHUNK_LENGTH;
}

/** An array or object that is being written. */
interface Open {
  /** Undefined for an array. */
  keys: string[] | undefined;
  values: unknown[];
  next: number;
}

/**
 * Writes a large value as JSON, piece by piece and with no recursion, so that neither one long pause nor one huge string
 * is needed. A piece never ends inside a string or a number. `writesAtOnce` picks the parts to leave to `stringifyJson`.
 */
export function* jsonChunks(root: unknown, emit: (text: string) => void, writesAtOnce = isSmall): Work<void> {
  const open: Open[] = [];
  const begin = (raw: unknown): string => {
    const toJson = (raw as { toJSON?: unknown } | null | undefined)?.toJSON;
    const value: unknown = typeof toJson === 'function' ? toJson.call(raw) : raw;
    if (typeof value === 'bigint') return String(value);
    if (typeof value !== 'object' || value === null || writesAtOnce(value, open.length))
      return stringifyJson(value) ?? 'null';
    const keys = Array.isArray(value) ? undefined : Object.keys(value).filter((key) => own(value, key) !== undefined);
    open.push({ keys, values: keys?.map((key) => own(value, key)) ?? (value as unknown[]), next: 0 });
    return keys ? '{' : '[';
  };
  let pending = begin(root);
  for (let top = open.at(-1); top; top = open.at(-1)) {
    if (top.next === top.values.length) {
      pending += top.keys ? '}' : ']';
      open.pop();
      continue;
    }
    if (top.next > 0) pending += ',';
    if (top.keys) pending += `${JSON.stringify(top.keys[top.next])}:`;
    pending += begin(top.values[top.next++]);
    if (pending.length < CHUNK_LENGTH) continue;
    emit(pending);
    pending = '';
    yield;
  }
  if (pending !== '') emit(pending);
}

/** Whether two JSON values are equal, at any depth. The order of keys does not count. */
export function equalJson(a: unknown, b: unknown): boolean {
  const pending: [unknown, unknown][] = [[a, b]];
  for (let pair = pending.pop(); pair; pair = pending.pop()) {
    const [left, right] = pair;
    if (left === right) continue;
    if (typeof left !== 'object' || typeof right !== 'object' || left === null || right === null) return false;
    const keys = Object.keys(left);
    if (Array.isArray(left) !== Array.isArray(right) || keys.length !== Object.keys(right).length) return false;
    for (const key of keys) {
      if (!Object.hasOwn(right, key)) return false;
      pending.push([own(left, key), own(right, key)]);
    }
  }
  return true;
}
