/** Reads the YAML files that configure kubegate, as Kubernetes' own programs read them. */
import { readFileSync } from 'node:fs';
import { decode } from 'whatwg-encoding';
import { type Document, LineCounter, parseAllDocuments, type YAMLError } from 'yaml';
import type { z } from 'zod';

/** UTF-8, or UTF-16 if the file starts with a byte order mark, as PowerShell saves it. */
export function readText(path: string): string {
  return decode(readFileSync(path), 'UTF-8');
}

/**
 * Go's parser accepts a comment with no space before it, and does not ask that a value in brackets be indented.
 * The library reports those, but it reads them in the same way.
 */
const HARMLESS = /^(Comments must be separated|Flow (sequence|map) in block collection must be sufficiently indented$)/;

/**
 * The documents of a YAML text that are not empty. With the `failsafe` schema every scalar but null stays the text
 * that was written, so that a name such as `no` or `012` needs no quotes. Of a key that is given twice the last
 * counts, unless `uniqueKeys` makes that an error.
 */
export function parseYaml(text: string, schema: 'failsafe' | 'yaml-1.1', { uniqueKeys = false } = {}): Document[] {
  if (text.includes('\0')) throw new Error('It is not UTF-8 text, nor UTF-16 with a byte order mark.');
  const lineCounter = new LineCounter();
  const documents = parseAllDocuments(text.replace(/\r\n?/g, '\n'), {
    schema,
    customTags: schema === 'failsafe' ? ['null'] : [],
    merge: true,
    uniqueKeys,
    // A pretty error quotes the file, which may show a token.
    prettyErrors: false,
    logLevel: 'silent',
    lineCounter,
  });
  const describe = ({ code, pos }: YAMLError): string =>
    `Its YAML is wrong at line ${lineCounter.linePos(pos[0]).line} (${code.toLowerCase().replaceAll('_', ' ')}).`;
  for (const document of documents) {
    const error = document.errors.find(({ message }) => !HARMLESS.test(message));
    if (error) throw new Error(describe(error));
  }
  return documents.filter((document) => document.toJS() !== null);
}

/** Checks a value against a schema. The error gives the path in the file of everything that is wrong. */
export function validated<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value, {
    error: (issue) => (issue.code === 'invalid_type' && issue.input === undefined ? 'is required' : undefined),
  });
  if (result.success) return result.data;
  const problems = result.error.issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => `${pathText([...issue.path, key])}: is not a known setting`)
      : `${pathText(issue.path) || 'the document'}: ${issue.message}`,
  );
  throw new Error(`${problems.join('; ')}.`);
}

function pathText(path: readonly PropertyKey[]): string {
  return path.map((key, at) => (typeof key === 'number' ? `[${key}]` : `${at > 0 ? '.' : ''}${String(key)}`)).join('');
}

/** Kubernetes' Go types read null as "not set". */
export function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.filter((item) => item !== null).map(withoutNulls);
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).filter(([, item]) => item !== null);
  return Object.fromEntries(entries.map(([key, item]) => [key, withoutNulls(item)]));
}
