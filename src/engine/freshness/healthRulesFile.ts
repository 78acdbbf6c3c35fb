/** Reads the file of `--health-rules`. */

import { z } from 'zod';
import { celEnvironment, celMessage, compile, toCel } from '../../base/cel/compile.ts';
import { optionalText, parseStrictly } from '../../cluster/configFile.ts';
import { groupOf } from '../../kube/object.ts';
import type { ObjectTest, UserRule } from '../../model/userRules.ts';

/** As in Flux, the version in `apiVersion` plays no part: a rule is for every version of its kind. */
export function parseHealthRules(text: string): UserRule[] {
  return parseStrictly(text, RULES, []);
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

const optionalTest = optionalText.transform((source, context) => (source ? compileTest(source, context) : undefined));

const RULE = z
  .strictObject({
    apiVersion: z.string().regex(/^([a-z0-9.-]+\/[a-z0-9-]+|v1)$/, 'must be a group and a version, such as acme.io/v1'),
    kind: optionalText,
    inProgress: optionalTest,
    failed: optionalTest,
    current: z.string().min(1, 'is required').transform(compileTest),
  })
  .transform(({ apiVersion, ...rule }): UserRule => ({ group: groupOf(apiVersion), ...rule }));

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
