// What kubectl makes of a scalar. It reads YAML 1.1, in which `0644` is octal and `yes` is true, but it leaves times
// and `1:30` as text. None of the library's schemas does just that.

import type { Scalar } from 'yaml';
import { YamlFault } from './fault.ts';

type Value = string | number | bigint | boolean | null;

export const STANDARD_TAG = 'tag:yaml.org,2002:';

const spellings = (words: string, value: Value): [string, Value][] =>
  words
    .split(' ')
    .flatMap((word) => [word, word.toUpperCase(), word.charAt(0).toUpperCase() + word.slice(1)])
    .map((word) => [word, value]);

const WORDS = new Map([
  ...spellings('y yes true on', true),
  ...spellings('n no false off', false),
  ...spellings('null ~ ', null),
]);

const FITS = new Map<string, (value: Value) => boolean>([
  ['null', (value) => value === null],
  ['bool', (value) => typeof value === 'boolean'],
  ['int', (value) => typeof value === 'bigint' || Number.isInteger(value)],
  ['float', Number.isFinite],
]);

export function scalarValue({ source = '', type, tag, range }: Scalar): Value {
  const fault = (message: string): YamlFault => new YamlFault(message, range?.[0] ?? 0);
  if (tag === undefined) return type === 'PLAIN' ? plainValue(source) : source;
  if (!tag.startsWith(STANDARD_TAG)) {
    // kubectl ignores a tag that it does not know, and so would store an unquoted `!password` as empty text.
    if (source === '' && type === 'PLAIN') throw fault('a tag has no value. Put text that starts with ! in quotes');
    return source;
  }
  const name = tag.slice(STANDARD_TAG.length);
  if (name === 'binary') {
    const encoded = source.replaceAll('\n', '');
    if (encoded.length % 4 > 0 || !/^[A-Za-z0-9+/]*={0,2}$/.test(encoded)) throw fault('!!binary needs base64');
    return Buffer.from(encoded, 'base64').toString();
  }
  const fits = FITS.get(name);
  if (!fits) return source;
  const value = plainValue(source);
  if (!fits(value)) throw fault(`the value does not fit its tag !!${name}`);
  return value;
}

/** JSON's keys are text, so `yes` becomes "true" and `0x10` becomes "16". */
export function scalarKey(node: Scalar): string {
  const value = scalarValue(node);
  const source = node.source ?? '';
  const fault = (message: string): YamlFault => new YamlFault(`${message}. Put it in quotes`, node.range?.[0] ?? 0);
  if (value === null) throw fault('a key is empty or null');
  if (typeof value !== 'number') return String(value);
  // kubectl rounds a key that is not an integer to 32 bits, and writes it with an exponent if it is very large or very small.
  const isWhole = Number.isSafeInteger(value) && /^[-+]?(0[xob].*|[0-7_]+|[1-9][\d_]*)$/i.test(source);
  const size = Math.abs(value);
  if (isWhole || (size >= 1e-4 && size < 1e6 && Number(value.toPrecision(6)) === value)) return String(value);
  throw fault('a key is a number that would be rounded or respelt');
}

function plainValue(text: string): Value {
  const word = WORDS.get(text);
  if (word !== undefined) return word;
  return /^[-+.\d][\w.+-]{0,400}$/.test(text) ? numberOrText(text) : text;
}

const DIGITS = /^(?:0x[\da-f]+|0o[0-7]+|0b[01]+|(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?)$/i;

/** What only looks like a number, such as `1.2.3` or the commit `123e4567`, stays text. */
function numberOrText(text: string): number | bigint | string {
  // In what starts with a dot, an underscore counts for nothing only between digits.
  const digits = text.replace(text.startsWith('.') ? /(?<=\d)_(?=\d)/g : /^[-+]|_/g, '');
  const size = /^0[0-7]+$/.test(digits) ? Number.parseInt(digits, 8) : Number(digits);
  if (!DIGITS.test(digits) || !Number.isFinite(size)) return text;
  if (!Number.isSafeInteger(size) && /^(0[xob].*|\d+)$/i.test(digits)) {
    const exact = BigInt(digits.replace(/^0(?=[0-7]+$)/, '0o')) * (text.startsWith('-') ? -1n : 1n);
    if (exact === BigInt.asIntN(64, exact)) return exact;
  }
  return text.startsWith('-') ? 0 - size : size;
}
