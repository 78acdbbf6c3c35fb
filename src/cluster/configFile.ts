/** Reads the YAML files that configure kubegate, as Kubernetes' own programs read them. */
import { readFileSync } from 'node:fs';
import { decode } from 'whatwg-encoding';
import { type Document, parseAllDocuments } from 'yaml';
import type { z } from 'zod';
import { DEFAULT_LIMITS } from '../base/limits.ts';
import { atOnce } from '../base/scheduler.ts';
import { pasteAdvice, YamlFault } from '../encoding/yaml/fault.ts';
import { strictLayout } from '../encoding/yaml/layout.ts';

/** UTF-8, or UTF-16 if the file starts with a byte order mark, as PowerShell saves it. */
export function readText(path: string): string {
  return decode(readFileSync(path), 'UTF-8');
}

/** These files come from whoever runs the gateway, so the limits on a caller's YAML do not apply. */
const NO_LIMITS = { ...DEFAULT_LIMITS, maxTokens: Number.POSITIVE_INFINITY, maxBodyBytes: Number.POSITIVE_INFINITY };

/**
 * The documents of a YAML text that are not empty. With the `failsafe` schema every scalar but null stays the text
 * that was written, so that a name such as `no` or `012` needs no quotes. Of a key that is given twice the last
 * counts, unless `uniqueKeys` makes that an error.
 */
export function parseYaml(text: string, schema: 'failsafe' | 'yaml-1.1', { uniqueKeys = false } = {}): Document[] {
  if (text.includes('\0')) throw new Error('It is not UTF-8 text, nor UTF-16 with a byte order mark.');
  let parsed = text;
  try {
    parsed = atOnce(strictLayout(text, NO_LIMITS));
    const customTags = schema === 'failsafe' ? (['null'] as const) : [];
    const documents = parseAllDocuments(parsed, {
      schema,
      customTags: [...customTags],
      merge: true,
      uniqueKeys,
      logLevel: 'silent',
    });
    const [error] = documents.flatMap(({ errors }) => errors);
    // The library's message can quote the file, which may show a token.
    if (error) throw new YamlFault(error.code.toLowerCase().replaceAll('_', ' '), error.pos[0]);
    return documents.filter((document) => document.toJS() !== null);
  } catch (error) {
    if (!(error instanceof YamlFault)) throw error;
    const source = error.text ?? parsed;
    const line = source.slice(0, error.offset).split('\n').length;
    throw new Error(
      `Its YAML is wrong at line ${line} (${error.message}).${pasteAdvice(source.split('\n')[line - 1])}`,
    );
  }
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
