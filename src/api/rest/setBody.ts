/**
 * Reads the objects of an apply set, each with its line. The text is first cut into documents and the items of lists,
 * and each piece is parsed by itself, so that no step is long and every piece's fault can be listed.
 */
import * as jsonc from 'jsonc-parser';
import type { Account } from '../../base/account.ts';
import { GateError } from '../../base/errors.ts';
import { type Limits, limitExceeded } from '../../base/limits.ts';
import { overdue, type Work } from '../../base/scheduler.ts';
import { stringifyJson } from '../../encoding/json.ts';
import { checkJsonText, MAX_NESTING, nestedTooDeeply } from '../../encoding/jsonText.ts';
import { plainJson } from '../../encoding/plainJson.ts';
import { yamlDocuments } from '../../encoding/yaml/documents.ts';
import { Faults, isRefusal } from '../../engine/sets/faults.ts';
import type { Document } from '../../engine/sets/members.ts';
import { isJsonObject } from '../../kube/object.ts';
import { jsonDocuments, refusal, unwrap } from './manifestBody.ts';

interface Piece {
  text: string;
  /** The line of the body on which the text begins. */
  line: number;
}

interface Syntax {
  parse(piece: Piece, limits: Limits): Work<unknown[]>;
  /** The items of what may be a list, and the text with no items. */
  split(piece: Piece): Work<{ items: Piece[]; envelope: string }>;
}

/** The largest public CRDs have about a third of this. It bounds the one step of parsing that cannot be interrupted. */
const MAX_TOKENS_PER_OBJECT = 200_000;
/** The manifest is held, and so are its live version and the dry run's result. */
const COPIES = 3;
/** What it takes to parse a piece, however short, in resolved values. */
const PIECE_COST = 50;

export function* readSet(body: string, form: 'json' | 'yaml', account: Account): Work<Document[]> {
  const { maxSetObjects, maxSetBytes, maxTokens } = account.limits;
  const limits = {
    ...account.limits,
    maxBodyBytes: maxSetBytes,
    maxTokens: Math.max(maxTokens, MAX_TOKENS_PER_OBJECT),
  };
  if (Buffer.byteLength(body) > maxSetBytes) throw limitExceeded(limits, 'maxSetBytes');
  const text = body.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const documents: Document[] = [];
  const faults = new Faults();
  let [count, bytes] = [0, 0];
  const placeOf = (line: number): { place: string; line: number } => ({
    place: `document ${++count} (line ${line})`,
    line,
  });

  function add(value: unknown, line: number): void {
    if (isJsonObject(value) && Object.keys(value).length === 0) return;
    const place = placeOf(line);
    if (count > maxSetObjects) throw limitExceeded(limits, 'maxSetObjects');
    if (!isJsonObject(value)) {
      faults.at(place)(refusal('It is not an object with an apiVersion and a kind.'));
      return;
    }
    const json = stringifyJson(value);
    bytes += json.length;
    if (bytes > maxSetBytes) throw limitExceeded(limits, 'maxSetBytes', 'Aliases count as what they stand for.');
    account.hold(checkJsonText(json, limits) + COPIES * json.length);
    documents.push({ ...place, manifest: value });
  }

  // kubectl reads what is valid JSON as JSON, in which a few characters and escapes mean more than in YAML.
  const isJson = form === 'json' || /^\s*[[{]/.test(text);
  const asJson = isJson ? yield* attempt(valuesIn({ text, line: 1 }, JSON_SYNTAX, limits, account)) : undefined;
  if (asJson && (form === 'json' || !(asJson instanceof GateError) || asJson.code === 'LIMIT_EXCEEDED')) {
    if (asJson instanceof GateError) throw forSets(asJson);
    yield* addAll(asJson);
  } else {
    for (const piece of yamlPieces(text, account)) {
      const values = strayOutput(piece) ?? (yield* attempt(valuesIn(piece, YAML_SYNTAX, limits, account)));
      if (values instanceof GateError) faults.at(placeOf(firstLineOf(piece)))(values);
      else yield* addAll(values);
      if (count > maxSetObjects) throw limitExceeded(limits, 'maxSetObjects');
    }
  }
  function* addAll(values: [unknown, number][]): Work<void> {
    for (const [value, line] of values) {
      if (overdue()) yield;
      add(value, line);
    }
  }

  faults.throwIfAny();
  if (documents.length === 0)
    throw refusal('The body holds no object. Did the command that renders it fail? To remove the set, delete it.');
  return documents;
}

/** The values in a piece, each with its line, and with lists unwrapped. */
function* valuesIn(piece: Piece, syntax: Syntax, limits: Limits, account: Account): Work<[unknown, number][]> {
  let bytes = 0;
  function* whole(part: Piece): Work<[unknown, number][]> {
    account.work(PIECE_COST);
    yield;
    const values = plainJson(yield* syntax.parse(part, limits), limits) as unknown[];
    // Until it is a document, a value is charged here.
    const held = checkJsonText(stringifyJson(values), limits);
    bytes += held;
    account.hold(held);
    return objectsIn(values).map((value) => [value, firstLineOf(part)]);
  }
  function* byItems(items: readonly Piece[], envelope: string): Work<[unknown, number][] | undefined> {
    if ((yield* whole({ text: envelope, line: piece.line })).length > 0) return undefined;
    const values: [unknown, number][] = [];
    for (const item of items) {
      if (values.length > limits.maxSetObjects) throw limitExceeded(limits, 'maxSetObjects');
      for (const value of yield* whole(item)) values.push(value);
    }
    return values;
  }
  try {
    const { items, envelope } = yield* syntax.split(piece);
    // In YAML an item may use another's anchor, and can then be read only together with it.
    const values = items.length > 0 ? yield* attempt(byItems(items, envelope)) : undefined;
    if (values instanceof GateError && !/alias has no anchor|never closed/.test(values.message)) throw values;
    return values instanceof GateError || !values ? yield* whole(piece) : values;
  } finally {
    account.free(bytes);
  }
}

/** An item of a YAML list is parsed as a list of one, and a List may hold Lists. */
function objectsIn(values: readonly unknown[]): unknown[] {
  return values.flatMap((value) => (Array.isArray(value) ? objectsIn(value) : unwrap(value)));
}

function* attempt<T>(work: Work<T>): Work<T | GateError> {
  try {
    return yield* work;
  } catch (error) {
    if (isRefusal(error)) return error;
    throw error;
  }
}

const SEPARATOR = /(?<=\n)---(?=[\s#]|$)/g;
/** The start of a line that is not empty, a comment, a directive or a bare separator. */
const CONTENT = /(?<=^|\n)(?!---[ \t]*(#|\n|$))[ \t]*[^\s#%]/;

/** The documents, cut where kubectl cuts them. One with no content goes with the next. */
function* yamlPieces(text: string, account: Account): Generator<Piece> {
  let [start, searched, line] = [0, 0, 1];
  for (const { index } of text.matchAll(SEPARATOR)) {
    account.work(PIECE_COST);
    const hasContent = CONTENT.test(text.slice(searched, index));
    searched = index;
    if (!hasContent) continue;
    const piece = { text: text.slice(start, index), line };
    yield piece;
    [start, line] = [index, line + linesIn(piece.text)];
  }
  yield { text: text.slice(start), line };
}

/** Helm's own messages are valid YAML, or nearly, so the parser would not name them. */
function strayOutput({ text, line }: Piece): GateError | undefined {
  const found = /(?<=^|\n)(WARNING|Warning|Error|Pulled|Digest): /.exec(text);
  if (!found) return undefined;
  const at = line + linesIn(text.slice(0, found.index));
  return refusal(`"${found[1]}:" on line ${at} is a program's message, not a manifest. Keep it out of the body.`);
}

const YAML_SYNTAX: Syntax = {
  parse: ({ text, line }, limits) => yamlDocuments(text, limits, line),
  *split({ text, line }) {
    const head = /(?<=^|\n)items:[ \t]*\n(?= *-\s)/.exec(text);
    if (!head) return { items: [], envelope: text };
    const start = head.index + head[0].length;
    const indent = text.indexOf('-', start) - start;
    const length = text.slice(start).search(/(?<=\n)(?!-\s)[^\s#]|$/);
    const items: Piece[] = [];
    let at = line + linesIn(text.slice(0, start));
    for (const item of text
      .slice(start, start + length)
      .split(new RegExp(`(?<=\\n)(?= {${indent}}-\\s)`), MAX_ITEMS + 1)) {
      if (overdue()) yield;
      items.push({ text: item, line: at });
      at += linesIn(item);
    }
    if (items.length > MAX_ITEMS) throw tooManyItems();
    const envelope = `${text.slice(0, head.index)}items: []${'\n'.repeat(at - line - linesIn(text.slice(0, head.index)))}${text.slice(start + length)}`;
    return { items, envelope };
  },
};

const JSON_SYNTAX: Syntax = {
  *parse({ text, line }, limits) {
    yield;
    return jsonDocuments(text, limits, line);
  },
  *split({ text, line }) {
    const scanner = jsonc.createScanner(text, true);
    const items: Piece[] = [];
    const envelope: string[] = [];
    /** The first character of each open bracket, and for the top level's `items`, `i`. */
    let open = '';
    let [key, copied, start, startLine] = ['', 0, 0, 0];
    for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
      if (overdue()) yield;
      const offset = scanner.getTokenOffset();
      const character = text.charAt(offset);
      const isInList = (): boolean => open === '[' || open === '{i';
      if (character === '"' && open === '{') key = scanner.getTokenValue();
      if (character === '{' && isInList()) [start, startLine] = [offset, scanner.getTokenStartLine()];
      if (character === '{' || character === '[')
        open += open === '{' && key === 'items' && character === '[' ? 'i' : character;
      if (character === '}' || character === ']') open = open.slice(0, -1);
      if (open.length > MAX_NESTING * 2) throw nestedTooDeeply();
      if (character !== '}' || !isInList()) continue;
      const item = text.slice(start, offset + 1);
      if (items.push({ text: item, line: line + startLine }) > MAX_ITEMS) throw tooManyItems();
      envelope.push(text.slice(copied, start), 'null', '\n'.repeat(linesIn(item)));
      copied = offset + 1;
    }
    return { items, envelope: envelope.join('') + text.slice(copied) };
  },
};

/** Far more than any `--max-set-objects` that a ledger could hold. */
const MAX_ITEMS = 50_000;

function tooManyItems(): GateError {
  return new GateError(
    'LIMIT_EXCEEDED',
    `A list has over ${MAX_ITEMS} items, which is past any limit (--max-set-objects).`,
  );
}

function forSets({ code, message, status }: GateError): GateError {
  return new GateError(code, message.replace('Send one in each request', 'Put the objects in an array'), { status });
}

function firstLineOf({ text, line }: Piece): number {
  return line + linesIn(text.slice(0, Math.max(0, text.search(CONTENT))));
}

function linesIn(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}
