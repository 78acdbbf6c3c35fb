// kubectl's parser takes layouts that the YAML specification forbids, and that the `yaml` library therefore refuses.
// This module respells them, token by token, in the way that the specification wants.

import { CST, Lexer } from 'yaml';
import { type Limits, limitExceeded } from '../../base/limits.ts';
import { overdue, type Work } from '../../base/scheduler.ts';
import { YamlFault } from './fault.ts';

/** The lexer's signals, which stand for no text. */
const SIGNALS: readonly string[] = [CST.DOCUMENT, CST.SCALAR, CST.FLOW_END];

interface Token {
  /** `text` is a plain or block scalar, whatever it starts with. */
  type: CST.TokenType | 'text' | null;
  source: string;
  offset: number;
  /** The type of the last token before it that is not white space. */
  follows?: Token['type'];
}

/** The text as the library must be given it. Refuses one with too many tokens, or one that has two readings. */
export function* strictLayout(source: string, limits: Limits): Work<string> {
  const text = wholeLines(source, limits);
  const parts: string[] = [];
  let [tokens, padded] = [0, 0];
  const count = ({ type }: Token): void => {
    if (type !== 'space' && type !== 'newline' && ++tokens > limits.maxTokens) throw tooLong(limits);
  };

  /** Copies from `start` on. Returns where to go on with a new lexer, or undefined at the end of the text. */
  function* copyFrom(start: number): Work<number | undefined> {
    let depth = 0;
    let opening = { offset: start, parts: parts.length };
    for (const token of tokensOf(text, start)) {
      if (depth === 0) opening = { offset: token.offset, parts: parts.length };
      if (isCutShort(token)) {
        parts.length = opening.parts;
        return yield* copyIndented(opening.offset);
      }
      count(token);
      if (overdue()) yield;
      depth = Math.max(0, depth + depthChange(token));
      parts.push(respell(token, depth > 0, text));
    }
    return undefined;
  }

  /**
   * kubectl ignores indentation inside brackets and quotes. So does the lexer at the start of a text, which is how
   * the end of this value is found. Its lines are then indented past its parent.
   */
  function* copyIndented(start: number): Work<number> {
    const line = text.slice(text.lastIndexOf('\n', start) + 1, start);
    const padding = ' '.repeat(line.search(/[^\s?:-]|$/) + 1);
    let depth = 0;
    for (const token of tokensOf(text, start)) {
      if (isCutShort(token)) break;
      count(token);
      if (overdue()) yield;
      depth += depthChange(token);
      const lines = respell(token, depth > 0, text).split('\n');
      padded += (lines.length - 1) * padding.length;
      if (padded > limits.maxBodyBytes) throw tooLong(limits);
      parts.push(lines.join(`\n${padding}`));
      if (depth === 0) return token.offset + token.source.length;
    }
    throw new YamlFault(`this ${/["']/.test(text.charAt(start)) ? 'quote' : 'bracket'} is never closed`, start, text);
  }

  for (let next: number | undefined = 0; next !== undefined; ) next = yield* copyFrom(next);
  return parts.join('');
}

/** What kubectl does line by line, before it parses anything. */
function wholeLines(source: string, limits: Limits): string {
  // A line costs the parser as much as a token does, even an empty one, or one inside a block of text.
  const breaks = /\r\n?|\n/g;
  for (let lines = 0; breaks.test(source); ) if (++lines > limits.maxTokens * 2) throw tooLong(limits);
  const text = source
    .replace(/\r\n?/g, '\n')
    .replace(/(?<=^|\n)---#/g, '--- #')
    // Files that were joined each bring their own BOM.
    .replace(/(?<=^|\n)(---[^\n]*\n)\uFEFF/g, '$1');
  const hidden = text.search(/\u0085|\s[\u2028\u2029]|[\u2028\u2029]\s/);
  if (hidden >= 0) {
    const advice = 'Remove it, or write it in double quotes as \\u0085, \\u2028 or \\u2029';
    throw new YamlFault(`an invisible character is a line break to some parsers only. ${advice}`, hidden, text);
  }
  return text.endsWith('\n') ? text : `${text}\n`;
}

function* tokensOf(text: string, start: number): Generator<Token> {
  let offset = start;
  let isText = false;
  let follows: Token['type'] = null;
  for (const source of new Lexer().lex(text.slice(start))) {
    const isSignal: boolean = !isText && SIGNALS.includes(source);
    if (!isSignal) {
      const type = isText ? 'text' : CST.tokenType(source);
      yield { type, source, offset, follows };
      offset += source.length;
      if (type !== 'space' && type !== 'newline') follows = type;
    } else if (source === CST.FLOW_END) yield { type: 'flow-error-end', source: '', offset };
    isText = isSignal && source === CST.SCALAR;
  }
}

function depthChange({ type }: Token): number {
  if (type === 'flow-seq-start' || type === 'flow-map-start') return 1;
  return type === 'flow-seq-end' || type === 'flow-map-end' ? -1 : 0;
}

/** Whether the lexer gave up on brackets or quotes, as it does at a line that is indented too little. */
function isCutShort({ type, source }: Token): boolean {
  if (type !== 'single-quoted-scalar' && type !== 'double-quoted-scalar') return type === 'flow-error-end';
  const inside = source.slice(1).replace(type === 'single-quoted-scalar' ? /''/g : /\\./gs, '');
  return !inside.endsWith(source.charAt(0));
}

function respell({ type, source, offset, follows }: Token, inBrackets: boolean, text: string): string {
  const [before, after] = [text.charAt(offset - 1), text.charAt(offset + source.length)];
  const endsItem = inBrackets && /[,\]}]/.test(after);
  if (type === 'comment' && /\S/.test(before)) return ` ${source}`;
  if (type === 'block-scalar-header' && follows === 'map-value-ind') return ` ${source}`;
  if (type === 'seq-item-ind' && endsItem) return '"-"';
  if (type === 'alias' && source.endsWith(':')) return `${source.slice(0, -1)} :`;
  if (type === 'double-quoted-scalar') return respellEscapes(source);
  // To kubectl `[a:]` is the text "a:" and `[?a]` is a mapping. The specification says the opposite of both.
  const colonEndsText = type === 'map-value-ind' && endsItem && follows === 'text';
  if (colonEndsText || (type === 'text' && inBrackets && source.startsWith('?'))) {
    const what = colonEndsText ? 'ends with a colon' : 'starts with a question mark';
    throw new YamlFault(`an item in brackets that ${what} is ambiguous. Put it in quotes`, offset, text);
  }
  return source;
}

/** The library lacks `\'`, and drops the empty lines after an escaped line break, each of which is a line break. */
function respellEscapes(quoted: string): string {
  if (!/\\['\n]/.test(quoted)) return quoted;
  return quoted.replace(/\\(?:\n(?:[ \t]*\n)+[ \t]*|.)/gs, (sequence) => {
    if (sequence.length === 2) return sequence === "\\'" ? "'" : sequence;
    // The empty lines move in front of the break, as escapes.
    const [, ...lines] = sequence.split('\n');
    return `${'\\n'.repeat(lines.length - 1)}\\\n${lines.at(-1)}`;
  });
}

function tooLong(limits: Limits): Error {
  return limitExceeded(limits, 'maxTokens', 'Send it as JSON.');
}
