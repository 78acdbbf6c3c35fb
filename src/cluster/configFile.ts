/** Reads the YAML files that configure kubegate, as Kubernetes' own programs read them. */

import { readFileSync } from 'node:fs';
import type { Logger } from 'pino';
import { decode } from 'whatwg-encoding';
import { type Document, parseAllDocuments } from 'yaml';
import { z } from 'zod';
import { messageOf } from '../base/errors.ts';
import { DEFAULT_LIMITS } from '../base/limits.ts';
import { pollFiles } from '../base/pollFiles.ts';
import { atOnce } from '../base/scheduler.ts';
import { pasteAdvice, YamlFault } from '../encoding/yaml/fault.ts';
import { strictLayout } from '../encoding/yaml/layout.ts';
import { pathText } from '../kube/object.ts';

/** UTF-8, or UTF-16 if the file starts with a byte order mark, as PowerShell saves it. */
export function readText(path: string): string {
  return decode(readFileSync(path), 'UTF-8');
}

/**
 * Gives a file's text to `use` now, and again after each edit, until the function that this returns is called. At the
 * start, a text for which `use` throws is an error. Later it is logged, and the last good one stays in use.
 */
export function followConfigFile(what: string, path: string, log: Logger, use: (text: string) => void): () => void {
  let inUse: string | undefined;
  const load = (): void => {
    try {
      const text = readText(path);
      if (text === inUse) return;
      use(text);
      if (inUse !== undefined) log.info(`the ${what} changed`);
      inUse = text;
    } catch (error) {
      const reason = `Cannot use the ${what} ${path}: ${messageOf(error)}`;
      if (inUse === undefined) throw new Error(reason);
      log.error({ reason }, `the edited ${what} cannot be used, so the last good one stays in use`);
    }
  };
  load();
  return pollFiles(() => [path], load);
}

/** The one document of a file in which a mistake must not pass unnoticed. `whenEmpty` stands for a file with none. */
export function parseStrictly<T>(text: string, schema: z.ZodType<T>, whenEmpty?: unknown): T {
  const documents = parseYaml(text, 'failsafe', { uniqueKeys: true });
  const value = documents[0]?.toJS() ?? whenEmpty;
  if (documents.length > 1 || value === undefined)
    throw new Error(`It must hold one YAML document, and it holds ${documents.length}.`);
  return validated(schema, withoutNulls(value));
}

/** Go's types do not tell an empty string from a missing one. */
export const optionalText = z
  .string()
  .optional()
  .transform((text) => text || undefined);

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

/** Kubernetes' Go types read null as "not set". */
export function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.filter((item) => item !== null).map(withoutNulls);
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).filter(([, item]) => item !== null);
  return Object.fromEntries(entries.map(([key, item]) => [key, withoutNulls(item)]));
}
