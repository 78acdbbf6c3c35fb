import * as jsonc from 'jsonc-parser';
import { getBOMEncoding } from 'whatwg-encoding';
import { GateError, quote } from '../../base/errors.ts';
import type { Limits } from '../../base/limits.ts';
import type { Work } from '../../base/scheduler.ts';
import { parseJson } from '../../encoding/json.ts';
import { checkJsonText, MAX_NESTING, maxValues, nestedTooDeeply, tooManyValues } from '../../encoding/jsonText.ts';
import { plainJson } from '../../encoding/plainJson.ts';
import { yamlDocuments } from '../../encoding/yaml/documents.ts';
import { pasteAdvice } from '../../encoding/yaml/fault.ts';
import { isJsonObject, type JsonObject, own } from '../../kube/object.ts';

const JSON_TYPE = /^application\/((strategic-)?merge-patch\+)?json$/;
const YAML_TYPE = /^(application|text)\/(x-|apply-patch\+)?yaml$/;
const HOW = 'Send it with "Content-Type: application/yaml" or "application/json"; with curl, use --data-binary @file.';

/** The one object in a request's body, as people have it: with comments, stray `---` lines, or inside a List. */
export function* parseManifest(
  contentType: string | undefined,
  body: Buffer | undefined,
  limits: Limits,
): Work<JsonObject> {
  const syntax = syntaxOf(contentType);
  const text = bodyText(body);
  if (text.trimStart().startsWith('```'))
    throw refusal('The body starts with ```. Remove the lines that Markdown puts around code.');
  const documents =
    syntax === 'json' || isJson(text, limits) ? jsonDocuments(text, limits) : yield* yamlDocuments(text, limits);
  yield;
  const all = (plainJson(documents, limits) as unknown[]).flatMap(unwrap);
  // An empty object is a patch that changes nothing when it is alone, and an empty document when it is not.
  const objects = all.length > 1 ? all.filter((each) => !isJsonObject(each) || Object.keys(each).length > 0) : all;
  const [object] = objects;
  if (objects.length > 1) throw refusal(`The body holds ${objects.length} objects. Send one in each request.`);
  if (!isJsonObject(object)) throw refusal(`The body holds no object. ${HOW}`);
  return object;
}

export function mediaTypeOf(contentType: string | undefined): string {
  return contentType?.split(';')[0]?.trim().toLowerCase() ?? '';
}

export function syntaxOf(contentType: string | undefined): 'json' | 'yaml' {
  const type = mediaTypeOf(contentType);
  if (JSON_TYPE.test(type)) return 'json';
  if (YAML_TYPE.test(type)) return 'yaml';
  throw refusal(
    `${type ? `The Content-Type ${quote(type)} is not taken here.` : 'The Content-Type is missing.'} ${HOW}`,
  );
}

/** The operations of an `application/json-patch+json` body. */
export function parseJsonPatch(body: Buffer | undefined, limits: Limits): unknown[] {
  const [operations] = jsonDocuments(bodyText(body), limits);
  if (!Array.isArray(operations))
    throw refusal('A JSON patch is a list, such as [{"op": "replace", "path": "/spec/replicas", "value": 2}].');
  return plainJson(operations, limits) as unknown[];
}

/** UTF-8, or what a BOM says. A byte that is not valid is refused: replacing it would store other text than was meant. */
export function bodyText(body: Buffer = Buffer.alloc(0)): string {
  try {
    return new TextDecoder(getBOMEncoding(body) ?? 'utf-8', { fatal: true }).decode(body);
  } catch {
    throw refusal('The body is not UTF-8, or UTF-16 with a BOM. Save it as UTF-8.');
  }
}

/** A kind of its own may end in List too, but its objects have names. */
export function unwrap(document: unknown): unknown[] {
  if (Array.isArray(document)) return document;
  if (!isJsonObject(document)) return document === null ? [] : [document];
  const { kind, metadata, items } = document;
  const isList = kind === 'List' || (typeof kind === 'string' && kind.endsWith('List') && !own(metadata, 'name'));
  return isList && Array.isArray(items) ? items.flatMap(unwrap) : [document];
}

/** kubectl reads a file that is valid JSON as JSON, in which a few characters and escapes mean more than in YAML. */
function isJson(text: string, limits: Limits): boolean {
  if (!text.trimStart().startsWith('{')) return false;
  try {
    checkJsonText(text, limits);
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Takes comments, and refuses a repeated key, of which `JSON.parse` would silently keep the last. */
export function jsonDocuments(text: string, limits: Limits, firstLine = 1): unknown[] {
  if (text.trim() === '') return [];
  const advice = /^\s*[[{/]/.test(text) ? '' : ' If it is YAML, send "Content-Type: application/yaml".';
  const problem = (line: number, what: string): GateError =>
    refusal(
      `The JSON is wrong on line ${line + firstLine}: ${what}.${pasteAdvice(text.split('\n', line + 1)[line]) || advice}`,
    );
  const documents: unknown[] = [];
  const parents: (unknown[] | JsonObject)[] = [];
  let [key, values] = ['', 0];
  function add(value: unknown): void {
    if (++values > maxValues(limits)) throw tooManyValues(limits);
    const parent = parents.at(-1) ?? documents;
    if (Array.isArray(parent)) parent.push(value);
    else parent[key] = value;
  }
  function open(container: unknown[] | JsonObject): void {
    add(container);
    if (parents.push(container) > MAX_NESTING) throw nestedTooDeeply();
  }
  jsonc.visit(text, {
    onObjectBegin: () => open(Object.create(null)),
    onArrayBegin: () => open([]),
    onObjectEnd: () => void parents.pop(),
    onArrayEnd: () => void parents.pop(),
    onLiteralValue(value, offset, length) {
      const isRounded = Number.isInteger(value) && !Number.isSafeInteger(value);
      add(isRounded ? parseJson(text.slice(offset, offset + length)) : value);
    },
    onObjectProperty(name, _offset, _length, line) {
      if (own(parents.at(-1), name) !== undefined) throw problem(line, `the key ${quote(name)} is given twice`);
      key = name;
    },
    onError(code, offset, _length, line) {
      const name = jsonc.printParseErrorCode(code);
      if (name === 'EndOfFileExpected') throw problem(line, 'more follows the object. Send one in each request');
      if (/^[\]}]/.test(text.charAt(offset)) && text.slice(0, offset).trimEnd().endsWith(','))
        throw problem(line, 'a comma comes before a closing bracket. Remove it');
      throw problem(line, name.replace(/\B[A-Z]/g, ' $&').toLowerCase());
    },
  });
  return documents;
}

export function refusal(message: string): GateError {
  return new GateError('BAD_USER_INPUT', message);
}
