import { GateError } from '../base/errors.ts';
import { bulkOf } from '../kube/bulk.ts';
import { isJsonObject, own } from '../kube/object.ts';

/** Gives the first match, or undefined. */
type Finder = (value: unknown) => unknown;
/** Tries `rest` on each of its matches until one leads to a value. */
type Step = (value: unknown, rest: Finder) => unknown;

const QUOTED = String.raw`'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"`;
const IS_QUOTED = new RegExp(`^(?:${QUOTED})$`);
const TOKEN = new RegExp(
  String.raw`(\.\.)|\.?((?:\\.|[^.[\]\\\s,{}])+)|\.?\[((?:${QUOTED}|\[[^\]]*\]|[^\]'"[])*)\]|\.$`,
  'y',
);
const COMPARISON = new RegExp(`^((?:${QUOTED}|[^!<>='"])+)(==|!=|<=|>=|<|>)(.+)$`);

/** Far longer than any real one. It bounds the recursion. */
const MAX_LENGTH = 1000;
/**
 * The values that one search may visit: enough to pass each value of the object a few times, which is what its reader
 * pays for. Each union in a path can multiply the visits, so without this bound they could be billions.
 */
const VISITS = { ordinary: 32_000, perBulk: 256 };

/** Of the search under way. A search is never interrupted, so there is only one. */
let visitsLeft = 0;

/**
 * Compiles the JSONPath of a printer column. As in the API server's tables, the first match is the value.
 * The search throws LIMIT_EXCEEDED if it would take too long.
 */
export function compileJsonPath(path: string): Finder {
  return bounded(compile(path, (value) => value));
}

/** Like `compileJsonPath`, but gives every match. */
export function compileJsonPathMatches(path: string): (value: unknown) => unknown[] {
  let matches: unknown[] = [];
  // A match that gives no value makes the search go on.
  const search = bounded(compile(path, (match) => void (match !== undefined && matches.push(match))));
  return (value) => {
    matches = [];
    search(value);
    return matches;
  };
}

function bounded(search: Finder): Finder {
  return (value) => {
    visitsLeft = VISITS.ordinary + (isJsonObject(value) ? bulkOf(value) * VISITS.perBulk : 0);
    return search(value);
  };
}

function visit(count: number): void {
  visitsLeft -= count;
  if (visitsLeft < 0) throw new GateError('LIMIT_EXCEEDED', 'The JSONPath leads through too many values. Narrow it.');
}

function compile(path: string, found: Finder): Finder {
  if (path.length > MAX_LENGTH) throw new Error(`the JSONPath is longer than ${MAX_LENGTH} characters`);
  return parse(path.trim().replace(/^[$@]/, '')).reduceRight<Finder>(
    (rest, step) => (value) => {
      visit(1);
      return value === undefined ? undefined : step(value, rest);
    },
    found,
  );
}

function parse(path: string): Step[] {
  const steps: Step[] = [];
  for (let position = 0; position < path.length; ) {
    TOKEN.lastIndex = position;
    const match = TOKEN.exec(path);
    if (!match) throw new Error(`cannot read the JSONPath from "${path.slice(position)}"`);
    position += match[0].length;
    const [, descend, name, bracketed] = match;
    if (descend && steps.includes(descendants)) throw new Error('a JSONPath may hold ".." only once');
    if (descend) steps.push(descendants);
    else if (name !== undefined) steps.push(name === '*' ? children : property(unescaped(name)));
    else if (bracketed !== undefined) steps.push(bracket(bracketed.trim()));
  }
  return steps;
}

function bracket(text: string): Step {
  if (text === '*') return children;
  if (text.startsWith('?(') && text.endsWith(')')) return filter(text.slice(2, -1).trim());
  if (IS_QUOTED.test(text)) return property(unescaped(text.slice(1, -1)));
  if (text.includes(',')) {
    const choices = [...new Set(text.split(',').map((choice) => choice.trim()))].map(bracket);
    return (value, rest) => first(choices, (choice) => choice(value, rest));
  }
  const [, from, colon, to, stride = 1] = /^(-?\d*)(?:(:)(-?\d*)(?::([1-9]\d*)?)?)?$/.exec(text) ?? [];
  if (from === undefined || from === '-' || to === '-') throw new Error(`cannot read [${text}] in the JSONPath`);
  const end = colon ? (to ? Number(to) : undefined) : Number(from) + 1 || undefined;
  return (value, rest) => {
    const items = Array.isArray(value) ? value.slice(Number(from), end) : [];
    visit(items.length);
    return first(
      items.filter((_, index) => index % Number(stride) === 0),
      rest,
    );
  };
}

type Operand = string | number;

const OPERATORS: Record<string, (a: Operand, b: Operand) => boolean> = {
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

function filter(test: string): Step {
  const [, path = test, operator = '', other] = COMPARISON.exec(test) ?? [];
  if (!operator && /[!<>=]/.test(test)) throw new Error(`cannot read the comparison ${test}`);
  const left = operand(path.trim());
  const right = other === undefined ? undefined : operand(other.trim());
  const holds = (item: unknown): boolean => {
    const [a, b] = [left(item), right?.(item)];
    if (a === undefined || !right) return a !== undefined;
    return typeof a === typeof b && typeof a !== 'object' && OPERATORS[operator]?.(a as Operand, b as Operand) === true;
  };
  return (value, rest) =>
    Array.isArray(value) ? first(value, (item) => (holds(item) ? rest(item) : undefined)) : undefined;
}

function operand(text: string): Finder {
  if (/^[@.]/.test(text) && !text.includes('..')) return compile(text, (value) => value);
  const bare = /^(true|false)$/.test(text) ? text === 'true' : /^[+-]?\d[\d.]*$/.test(text) ? Number(text) : Number.NaN;
  const value = IS_QUOTED.test(text) ? unescaped(text.slice(1, -1)) : bare;
  if (Number.isNaN(value)) throw new Error(`cannot read "${text}" in the filter`);
  return () => value;
}

function property(name: string): Step {
  return (value, rest) => (isJsonObject(value) ? rest(own(value, name)) : undefined);
}

function children(value: unknown, rest: Finder): unknown {
  return first(Array.isArray(value) ? value : valuesIn(value), rest);
}

function valuesIn(holder: unknown): unknown[] {
  const values = typeof holder === 'object' && holder !== null ? Object.values(holder) : [];
  visit(values.length);
  return values;
}

function descendants(value: unknown, rest: Finder): unknown {
  // Not recursive, because a stored object can nest deeper than the call stack allows.
  const pending = [value];
  while (pending.length > 0) {
    const next = pending.pop();
    const found = rest(next);
    if (found !== undefined) return found;
    for (const child of valuesIn(next).reverse()) pending.push(child);
  }
  return undefined;
}

function first<Item>(items: readonly Item[], find: (item: Item) => unknown): unknown {
  for (const item of items) {
    visit(1);
    const found = find(item);
    if (found !== undefined) return found;
  }
  return undefined;
}

function unescaped(text: string): string {
  return text.replace(/\\(.)/g, '$1');
}
