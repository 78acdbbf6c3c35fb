import jsonc from 'jsonc-parser';
import { CST, Lexer, LineCounter, parseAllDocuments, type Tags } from 'yaml';
import { GateError, messageOf, quote } from '../errors.ts';
import { type Limits, limitExceeded } from '../limits.ts';
import { isJsonObject, type JsonObject } from '../object.ts';
import { plainJson } from '../query/plainJson.ts';

const JSON_TYPE = /^application\/(merge-patch\+)?json$/;
const YAML_TYPE = /^(application|text)\/(x-|apply-patch\+)?yaml$/;
const HOW =
  'Send one manifest with "Content-Type: application/yaml" or "application/json"; with curl, use --data-binary @file.';

/** The one object in a request's body, as people have it: with comments, stray `---` lines, or inside a List. */
export function parseManifest(contentType: string | undefined, body: Buffer | undefined, limits: Limits): JsonObject {
  const type = contentType?.split(';')[0]?.trim().toLowerCase() ?? '';
  if (!JSON_TYPE.test(type) && !YAML_TYPE.test(type)) {
    throw new GateError(
      'BAD_USER_INPUT',
      `${type ? `The Content-Type ${quote(type)} is not taken here.` : 'The Content-Type is missing.'} ${HOW}`,
    );
  }
  const text = decode(body);
  const objects = (JSON_TYPE.test(type) ? parseJson(text) : parseYaml(text, limits)).flatMap(unwrap);
  const [object] = objects;
  if (objects.length > 1) throw refusal(`The body holds ${objects.length} objects. Send one in each request.`);
  if (!isJsonObject(object)) throw refusal(`The body holds no object. ${HOW}`);
  return plainJson(object, limits) as JsonObject;
}

function decode(body: Buffer | undefined): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(body);
  } catch {
    throw refusal(
      'The body is not UTF-8. Save the manifest as UTF-8; PowerShell 5 writes UTF-16 unless told otherwise.',
    );
  }
}

function unwrap(document: unknown): unknown[] {
  if (Array.isArray(document)) return document;
  const list =
    isJsonObject(document) && /List$/.test(String(document.kind)) && !document.spec ? document.items : undefined;
  return Array.isArray(list) ? list : document === null ? [] : [document];
}

function parseJson(text: string): unknown[] {
  if (text.trim() === '') return [];
  const keys: Set<string>[] = [];
  const problem = (line: number, what: string): GateError => refusal(`The JSON is wrong on line ${line + 1}: ${what}.`);
  try {
    jsonc.visit(text, {
      onObjectBegin: () => void keys.push(new Set()),
      onObjectEnd: () => void keys.pop(),
      onObjectProperty(key, _offset, _length, line) {
        if (keys.at(-1)?.has(key)) throw problem(line, `the key ${quote(key)} is given twice`);
        keys.at(-1)?.add(key);
      },
      onError(code, _offset, _length, line) {
        const name = jsonc.printParseErrorCode(code);
        throw problem(
          line,
          name === 'EndOfFileExpected'
            ? 'more follows the object. Send one in each request'
            : name.replace(/\B[A-Z]/g, ' $&').toLowerCase(),
        );
      },
    });
  } catch (error) {
    throw error instanceof RangeError ? new GateError('LIMIT_EXCEEDED', 'The JSON is nested too deeply.') : error;
  }
  return [JSON.parse(jsonc.stripComments(text))];
}

/** kubectl reads YAML 1.1, in which `0644` is octal and `yes` is true, but it leaves times and `1:30` as text. */
const kubectlTags = (tags: Tags): Tags =>
  tags.filter(
    (tag) =>
      typeof tag === 'string' || (tag.format !== 'TIME' && /:(map|seq|str|null|bool|int|float|merge)$/.test(tag.tag)),
  );

function parseYaml(text: string, limits: Limits): unknown[] {
  let tokens = 0;
  for (const token of new Lexer().lex(text)) {
    if (token.trim() !== '' && token !== CST.SCALAR && ++tokens > limits.maxTokens)
      throw limitExceeded(limits, 'maxTokens', 'Send it as JSON.');
  }
  const lineCounter = new LineCounter();
  const options = {
    version: '1.1',
    customTags: kubectlTags,
    prettyErrors: false,
    logLevel: 'error',
    lineCounter,
  } as const;
  return parseAllDocuments(text, options).map((document) => {
    const [error] = [...document.errors, ...document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED')];
    if (error)
      throw refusal(
        `The YAML is wrong on line ${lineCounter.linePos(error.pos[0]).line}: ${error.message.slice(0, 200)}.`,
      );
    try {
      return document.toJS();
    } catch (error) {
      if (/Excessive alias/.test(messageOf(error)))
        throw limitExceeded(limits, 'maxBodyBytes', 'The YAML has too many aliases.');
      throw refusal(`The YAML is wrong: ${messageOf(error).slice(0, 200)}.`);
    }
  });
}

function refusal(message: string): GateError {
  return new GateError('BAD_USER_INPUT', message);
}
