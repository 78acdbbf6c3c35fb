/**
 * The rules in the file of `--health-rules`, kept in step with that file.
 * At the start a bad file is an error. Later, a bad edit is logged and the last good rules stay in use.
 */
import type { Logger } from 'pino';
import { z } from 'zod';
import { celEnvironment, celMessage, compile, toCel } from '../../base/cel/compile.ts';
import { messageOf } from '../../base/errors.ts';
import { pollFiles } from '../../base/pollFiles.ts';
import { parseYaml, readText, validated, withoutNulls } from '../../cluster/configFile.ts';
import { groupOf } from '../../kube/object.ts';
import type { ObjectTest, UserRule } from '../../model/userRules.ts';

export class HealthRulesFile {
  /** A new list after each change. */
  rules: readonly UserRule[] = [];
  readonly close: () => void;
  readonly #path: string;
  #text: string | undefined;

  constructor(path: string, log: Logger, changed: () => void) {
    this.#path = path;
    this.#load();
    this.close = pollFiles(
      () => [path],
      () => {
        try {
          if (!this.#load()) return;
          log.info({ rules: this.rules.length }, 'the health rules changed');
          changed();
        } catch (error) {
          log.error(
            { reason: messageOf(error) },
            'the edited health rules cannot be used, so the last good ones stay in use',
          );
        }
      },
    );
  }

  /** Gives whether the file had changed. */
  #load(): boolean {
    try {
      const text = readText(this.#path);
      if (text === this.#text) return false;
      this.rules = parseHealthRules(text);
      this.#text = text;
      return true;
    } catch (error) {
      throw new Error(`Cannot use the health rules ${this.#path}: ${messageOf(error)}`);
    }
  }
}

/** As in Flux, the version in `apiVersion` plays no part: a rule is for every version of its kind. */
export function parseHealthRules(text: string): UserRule[] {
  const documents = parseYaml(text, 'failsafe', { uniqueKeys: true });
  if (documents.length > 1) throw new Error(`It must hold one YAML document, and it holds ${documents.length}.`);
  return validated(RULES, withoutNulls(documents[0]?.toJS() ?? []));
}

/** Each top-level field of the object is a variable, and kinds differ in which they have. */
const ENVIRONMENT = celEnvironment({ unlistedVariablesAreDyn: true });

function compileTest(source: string, context: z.RefinementCtx): ObjectTest {
  try {
    const { nodes, run } = compile(ENVIRONMENT, source, 'bool');
    const names = new Set(nodes.flatMap((node) => (node.op === 'id' ? node.args : [])));
    return {
      source,
      holdsFor(object) {
        const fields = Object.entries(object).filter(([name]) => names.has(name));
        try {
          const result = run(new Map(fields.map(([name, value]) => [name, toCel(value, 'int')])));
          if (typeof result === 'boolean') return result;
        } catch (error) {
          throw new Error(celMessage(error));
        }
        throw new Error('Its value is not a bool.');
      },
    };
  } catch (error) {
    context.addIssue(`cannot be compiled: ${celMessage(error)}`);
    return z.NEVER;
  }
}

/** Go's types do not tell an empty string from a missing one. */
const optionalTest = z
  .string()
  .optional()
  .transform((source, context) => (source ? compileTest(source, context) : undefined));

const RULE = z
  .strictObject({
    apiVersion: z.string().regex(/^([a-z0-9.-]+\/[a-z0-9-]+|v1)$/, 'must be a group and a version, such as acme.io/v1'),
    kind: z.string().optional(),
    inProgress: optionalTest,
    failed: optionalTest,
    current: z.string().min(1, 'is required').transform(compileTest),
  })
  .transform(
    ({ apiVersion, kind, ...tests }): UserRule => ({ group: groupOf(apiVersion), kind: kind || undefined, ...tests }),
  );

const RULES = z
  .array(RULE, 'must be a list of rules, as it stands below healthCheckExprs in a Kustomization')
  .superRefine(
    (rules, context) => {
      rules.forEach(({ group, kind }, at) => {
        const first = rules.findIndex((other) => other.group === group && other.kind === kind);
        if (first < at) context.addIssue({ code: 'custom', path: [at], message: `is for the same kind as [${first}]` });
      });
    },
    { when: ({ issues }) => issues.length === 0 },
  );
