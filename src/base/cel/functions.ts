/**
 * The CEL functions of Kubernetes that the CEL library lacks, or that it implements with JavaScript's meaning.
 * The difference decides who a caller is: JavaScript's `toLowerCase` turns the Kelvin sign into "k", where CEL's
 * `lowerAscii` leaves it alone, and its regular expressions are not RE2's.
 */
import type { Environment } from '@marcbachmann/cel-js';
import { LRUCache } from 'lru-cache';
import { RE2JS } from 're2js';

/** The library cannot redefine a method, so ours get this prefix, and `compile.ts` points the calls at them. */
export const OVERRIDE_PREFIX = 'kubernetes_';
export const OVERRIDDEN_METHODS = new Set([
  'lowerAscii',
  'upperAscii',
  'trim',
  'matches',
  'substring',
  'indexOf',
  'lastIndexOf',
]);

const patterns = new LRUCache<string, RE2JS>({ max: 500, memoMethod: (pattern) => RE2JS.compile(pattern) });

/** Throws if the pattern is not valid RE2. */
export function regex(pattern: string): RE2JS {
  return patterns.memo(pattern);
}

export function addKubernetesFunctions(environment: Environment): Environment {
  for (const [signature, handler] of Object.entries(FUNCTIONS)) {
    const renamed = signature.replace(/(?<=\.)\w+(?=\()/, (name) =>
      OVERRIDDEN_METHODS.has(name) ? OVERRIDE_PREFIX + name : name,
    );
    environment.registerFunction(renamed, handler);
  }
  return environment;
}

/** The type of the constant `sets`, on which CEL's set functions are called. */
export class Sets {}

const FUNCTIONS = {
  'string.lowerAscii(): string': (text: string) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()),
  'string.upperAscii(): string': (text: string) => text.replace(/[a-z]+/g, (letters) => letters.toUpperCase()),
  'string.trim(): string': (text: string) => text.replace(/^\p{White_Space}+|\p{White_Space}+$/gu, ''),
  'string.charAt(int): string': (text: string, at: bigint) => slice([...text], at)[0] ?? '',
  'string.substring(int): string': (text: string, from: bigint) => slice([...text], from).join(''),
  'string.substring(int, int): string': (text: string, from: bigint, to: bigint) => slice([...text], from, to).join(''),
  'string.indexOf(string): int': (text: string, part: string) => codePointIndex(text, text.indexOf(part)),
  'string.lastIndexOf(string): int': (text: string, part: string) => codePointIndex(text, text.lastIndexOf(part)),
  'string.replace(string, string): string': (text: string, old: string, by: string) => replace(text, old, by, -1n),
  'string.replace(string, string, int): string': replace,

  'string.matches(string): bool': matches,
  'matches(string, string): bool': matches,
  'string.find(string): string': (text: string, pattern: string) => findAll(text, pattern)[0] ?? '',
  'string.findAll(string): list<string>': findAll,

  'list.indexOf(dyn): int': (list: unknown[], item: unknown) => BigInt(list.findIndex((each) => same(each, item))),
  'list.distinct(): list': (list: unknown[]) =>
    list.filter((item, at) => list.findIndex((each) => same(each, item)) === at),
  'list.flatten(): list': (list: unknown[]) => list.flat(),
  'list.slice(int, int): list': slice,

  'Sets.contains(list, list): bool': (_: Sets, list: unknown[], wanted: unknown[]) => containsAll(list, wanted),
  'Sets.equivalent(list, list): bool': (_: Sets, a: unknown[], b: unknown[]) => containsAll(a, b) && containsAll(b, a),
  'Sets.intersects(list, list): bool': (_: Sets, a: unknown[], b: unknown[]) =>
    a.some((item) => containsAll(b, [item])),
};

function matches(text: string, pattern: string): boolean {
  return regex(pattern).matcher(text).find();
}

function findAll(text: string, pattern: string): string[] {
  const found: string[] = [];
  const matcher = regex(pattern).matcher(text);
  let previousEnd = -1;
  while (matcher.find()) {
    // Go leaves out an empty match that directly follows another match.
    if (matcher.end() !== previousEnd) found.push(matcher.group() ?? '');
    previousEnd = matcher.end();
  }
  return found;
}

function slice<T>(items: T[], from: bigint, to = BigInt(items.length)): T[] {
  if (from < 0 || from > to || to > items.length) throw new Error('index out of range');
  return items.slice(Number(from), Number(to));
}

function codePointIndex(text: string, index: number): bigint {
  return BigInt(index < 0 ? -1 : [...text.slice(0, index)].length);
}

/** Replaces the first `count` occurrences, or all if it is negative. */
function replace(text: string, old: string, by: string, count: bigint): string {
  const parts = old === '' ? ['', ...text, ''] : text.split(old);
  return parts.reduce((done, part, at) => done + (count < 0 || at <= count ? by : old) + part);
}

function containsAll(list: unknown[], wanted: unknown[]): boolean {
  return wanted.every((item) => list.some((each) => same(each, item)));
}

/** CEL's equality: 1 equals 1.0, and lists and maps are compared by content. */
function same(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, at) => same(item, b[at]));
  if (a instanceof Map && b instanceof Map) return a.size === b.size && [...a].every(([k, v]) => same(v, b.get(k)));
  const asNumber = (value: unknown): unknown => (typeof value === 'bigint' ? Number(value) : value);
  return asNumber(a) === asNumber(b);
}
