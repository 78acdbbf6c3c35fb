import * as jsonc from 'jsonc-parser';
import { GateError, quote } from '../../errors.ts';
import type { Limits } from '../../limits.ts';
import { isJsonObject, type JsonObject, own } from '../../object.ts';
import { plainJson } from '../../query/plainJson.ts';
import { yamlDocuments } from './yamlDocuments.ts';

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
  const objects = (JSON_TYPE.test(type) ? parseJson(text) : yamlDocuments(text, limits)).flatMap(unwrap);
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

/** A kind of its own may end in List too, but its objects have names. */
function unwrap(document: unknown): unknown[] {
  if (Array.isArray(document)) return document;
  if (!isJsonObject(document)) return document === null ? [] : [document];
  const { kind, metadata, items } = document;
  const isList = typeof kind === 'string' && kind.endsWith('List') && !own(metadata, 'name');
  return isList && Array.isArray(items) ? items : [document];
}

function parseJson(text: string): unknown[] {
  if (text.trim() === '') return [];
  const keys: Set<string>[] = [];
  const advice = /^\s*[[{/]/.test(text) ? '' : ' If it is YAML, send "Content-Type: application/yaml".';
  const problem = (line: number, what: string): GateError =>
    refusal(`The JSON is wrong on line ${line + 1}: ${what}.${advice}`);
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

function refusal(message: string): GateError {
  return new GateError('BAD_USER_INPUT', message);
}
