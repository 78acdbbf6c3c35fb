import type { V1LabelSelector } from '@kubernetes/client-node';
import { badArgument, type GateError, quote } from '../base/errors.ts';
import { compareText, own } from '../kube/object.ts';
import type { Column } from '../model/kind.ts';
import type { Filter } from './filter.ts';

/** Whether a label's value, or its absence, meets one requirement. */
type ValueTest = (value: string | undefined) => boolean;

const TOKEN = /!=|==|[=!(),<>]|[^=!(),<> \t\r\n\0]+/g;
/** The API server passes over a NUL at the end of a token, and stops reading at any other. */
const UNREAD = /(?<![^ \t\r\n\0])\0.*/s;
const SYMBOL = /^[=!(),<>]/;
const LABEL_NAME = /^[A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?$/;
const DNS_LABEL = /^[a-z0-9]([a-z0-9-]*[a-z0-9])?$/;

/** Compiles kubectl's `-l` grammar into one filter for each requirement. */
export function parseLabelSelector(selector: string): Filter[] {
  const tokens = (selector.replace(UNREAD, '').match(TOKEN) ?? []).reverse();
  const peek = (): string | undefined => tokens.at(-1);
  const take = (token: string): boolean => peek() === token && Boolean(tokens.pop());
  const atWord = (): boolean => !SYMBOL.test(peek() ?? ',');
  const atEnd = (): boolean => peek() === undefined || peek() === ',';
  const unexpected = (expected: string): GateError =>
    invalid(`expected ${expected} but found ${tokens.length > 0 ? quote(peek() ?? '') : 'the end'}`);
  const word = (expected: string): string => {
    if (!atWord()) throw unexpected(expected);
    return tokens.pop() ?? '';
  };

  /** An empty place in the list stands for the empty value. */
  function valueSet(): Set<string> {
    if (!take('(')) throw unexpected('"("');
    const values = new Set<string>();
    let commas = 0;
    do {
      if (atWord()) commas = 0;
      values.add(atWord() ? checkValue(word('a value')) : '');
    } while (take(',') && ++commas);
    // The API server takes commas in pairs, and wants something after a pair.
    if (commas > 0 && commas % 2 === 0) throw unexpected('a value');
    if (!take(')')) throw unexpected('"," or ")"');
    return values;
  }

  function comparison(): ValueTest {
    if (atEnd()) return (value) => value !== undefined;
    const operator = peek() ?? '';
    if (!['in', 'notin', '=', '==', '!=', '<', '>'].includes(operator))
      throw unexpected('in, notin, =, ==, !=, < or >');
    tokens.pop();
    if (operator === '<' || operator === '>') return numeric(operator, checkValue(word('a whole number')));
    const values = operator.endsWith('in') ? valueSet() : new Set([atEnd() ? '' : checkValue(word('a value'))]);
    const wanted = operator !== 'notin' && operator !== '!=';
    return (value) => (value !== undefined && values.has(value)) === wanted;
  }

  const filters: Filter[] = [];
  if (tokens.length === 0) return filters;
  do {
    const negated = take('!');
    const key = word('a label key');
    if (!isLabelKey(key)) throw invalid(`${quote(key)} is not a label key`);
    const holds: ValueTest = negated ? (value) => value === undefined : comparison();
    filters.push(requirement(labelColumn(key), holds));
  } while (take(','));
  if (tokens.length > 0) throw unexpected('","');
  return filters;
}

/** A label as a column, to filter, sort or group by. */
export function labelColumn(key: string): Column {
  return {
    name: `label:${key}`,
    type: 'String',
    sortsAsVersion: true,
    value: ({ metadata }) => own(metadata.labels, key) as string | undefined,
  };
}

/** A filter on a column never passes a missing value, so a requirement that allows one is put as a negation. */
function requirement(column: Column, holds: ValueTest): Filter {
  if (holds(undefined)) return { not: { column, holds: (value) => !holds(value as string) } };
  return { column, holds: (value) => holds(value as string) };
}

function numeric(operator: string, text: string): ValueTest {
  const bound = int64(text);
  if (bound === undefined) throw invalid(`${operator} needs a whole number, not ${quote(text)}`);
  return (value) => {
    const number = int64(value ?? '');
    return number !== undefined && (operator === '<' ? number < bound : number > bound);
  };
}

function int64(text: string): bigint | undefined {
  return /^\d+$/.test(text) && BigInt(text) < 2n ** 63n ? BigInt(text) : undefined;
}

export function isLabelKey(key: string): boolean {
  const [name = '', prefix, ...more] = key.split('/').reverse();
  const goodPrefix =
    prefix === undefined || (prefix.length <= 253 && prefix.split('.').every((part) => DNS_LABEL.test(part)));
  return more.length === 0 && goodPrefix && LABEL_NAME.test(name);
}

function checkValue(value: string): string {
  if (!LABEL_NAME.test(value)) throw invalid(`${quote(value)} is not a label value`);
  return value;
}

function invalid(message: string): GateError {
  return badArgument('labelSelector', message);
}

/** A label selector in the grammar of kubectl's `-l`, ordered by key. */
export function selectorText({ matchLabels = {}, matchExpressions = [] }: V1LabelSelector = {}): string {
  const equalities = Object.entries(matchLabels).map(([key, value]) => ({ key, text: `${key}=${value}` }));
  const expressions = matchExpressions.map(({ key, operator, values = [] }) => {
    if (operator === 'Exists') return { key, text: key };
    if (operator === 'DoesNotExist') return { key, text: `!${key}` };
    return { key, text: `${key} ${operator.toLowerCase()} (${values.toSorted().join()})` };
  });
  return [...equalities, ...expressions]
    .sort((a, b) => compareText(a.key, b.key))
    .map((requirement) => requirement.text)
    .join();
}
