// Three megabytes of `[{},{},…]` become a hundred times that in memory, so a caller's JSON is measured as text, and
// refused if need be, before anything is built from it.

import { GateError } from '../base/errors.ts';
import { type Limits, limitExceeded } from '../base/limits.ts';

/** Deeper than any manifest, and shallow enough for every recursive function that the value will meet. */
export const MAX_NESTING = 200;

/** The levels of a request around the values in it: a WebSocket message, its payload, and the variables. */
const ENVELOPE_LEVELS = 3;

/** Parsing, copying and checking a value of a request takes as long as resolving this many. */
const WORK_PER_VALUE = 20;

/** What a value takes in memory once it has been parsed and copied, at worst: an empty object with no prototype. */
const BYTES_PER_PARSED_VALUE = 256;

const [QUOTE, BACKSLASH, COMMA] = [0x22, 0x5c, 0x2c];
const isOpening = (code: number): boolean => code === 0x7b || code === 0x5b;
const isClosing = (code: number): boolean => code === 0x7d || code === 0x5d;

/** Refuses JSON with too many values or levels. Returns the bytes that the text and its parsed value may take. */
export function checkJsonText(text: string, limits: Limits): number {
  const most = maxValues(limits);
  let [values, depth] = [1, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = endOfString(text, at);
    else if (code === COMMA) values++;
    else if (isClosing(code)) depth--;
    else if (isOpening(code)) {
      if (!isClosing(text.charCodeAt(at + 1))) values++;
      if (++depth > MAX_NESTING + ENVELOPE_LEVELS) throw nestedTooDeeply();
    }
    if (values > most) throw tooManyValues(limits);
  }
  return text.length * 2 + values * BYTES_PER_PARSED_VALUE;
}

/** The text with every nested object and list left empty. It tells which request a refused message belongs to. */
export function topLevelOf(text: string, maxLength: number): string {
  let [kept, from, depth] = ['', 0, 0];
  for (let at = 0; at < text.length && kept.length <= maxLength; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = endOfString(text, at);
    else if (isOpening(code) && ++depth === 2) kept += text.slice(from, at + 1);
    else if (isClosing(code) && depth-- === 2) from = at;
  }
  return (kept + text.slice(from, from + maxLength)).slice(0, maxLength);
}

/** How many values one request may hold. However low `--max-work` is set, an ordinary manifest can be sent. */
export function maxValues({ maxWork }: Limits): number {
  return Math.max(10_000, Math.floor(maxWork / WORK_PER_VALUE));
}

export function tooManyValues(limits: Limits): GateError {
  const advice = `A request may hold ${maxValues(limits)} values, with each YAML alias counted as what it stands for.`;
  return limitExceeded(limits, 'maxWork', advice);
}

export function nestedTooDeeply(): GateError {
  return new GateError('LIMIT_EXCEEDED', `A value may be nested ${MAX_NESTING} levels deep at most.`);
}

function endOfString(text: string, start: number): number {
  let at = start + 1;
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) break;
    if (code === BACKSLASH) at++;
  }
  return at;
}
