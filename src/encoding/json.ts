/**
 * JSON as the API server can store it: with integers up to 2^63, and nested thousands of levels deep. The built-in
 * functions round the first and overflow the stack on the second, so whatever may hold a stored object, or a part of
 * one, goes through these. An integer that a number cannot hold exactly is a `bigint`.
 */
import { randomUUID } from 'node:crypto';
import { type JsonObject, own } from '../kube/object.ts';

/** Most texts have no number of 16 digits, and need no closer look. */
const MAY_HAVE_LARGE_INTEGER = /(?:^|[:,[])\s*-?\d{16}/;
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
    if (error instanceof RangeError || (error instanceof TypeError && error.message.includes('BigInt')))
      return stringifyWithoutRecursion(value);
    throw error;
  }
}

/** An array or object that is being written. */
interface Open {
  /** Undefined for an array. */
  keys: string[] | undefined;
  values: unknown[];
  next: number;
}

function stringifyWithoutRecursion(root: unknown): string {
  const parts: string[] = [];
  const open: Open[] = [];
  const begin = (raw: unknown): void => {
    const toJson = (raw as { toJSON?: unknown } | null | undefined)?.toJSON;
    const value: unknown = typeof toJson === 'function' ? toJson.call(raw) : raw;
    if (typeof value !== 'object' || value === null) {
      parts.push(typeof value === 'bigint' ? String(value) : (JSON.stringify(value) ?? 'null'));
    } else if (Array.isArray(value)) {
      parts.push('[');
      open.push({ keys: undefined, values: value, next: 0 });
    } else {
      const keys = Object.keys(value).filter((key) => own(value, key) !== undefined);
      parts.push('{');
      open.push({ keys, values: keys.map((key) => own(value, key)), next: 0 });
    }
  };
  begin(root);
  for (let top = open.at(-1); top; top = open.at(-1)) {
    if (top.next === top.values.length) {
      parts.push(top.keys ? '}' : ']');
      open.pop();
      continue;
    }
    if (top.next > 0) parts.push(',');
    if (top.keys) parts.push(JSON.stringify(top.keys[top.next]), ':');
    begin(top.values[top.next++]);
  }
  return parts.join('');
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
