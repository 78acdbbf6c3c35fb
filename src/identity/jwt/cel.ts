/** Compiles the CEL expressions of an AuthenticationConfiguration. */
import type { ASTNode, Environment } from '@marcbachmann/cel-js';
import { celEnvironment, celMessage, compile, type ResultType, toCel } from '../../base/cel/compile.ts';

/** Claim mappings and claim rules see `claims`. User rules see `user`. */
export type Variable = 'claims' | 'user';

export interface Expression {
  source: string;
  /** The fields that it selects directly on its variable: `email` for `claims.email` or `claims.?email`. */
  selects: ReadonlySet<string>;
  /** Takes the variable's value as JSON. Throws when the evaluation fails, as on a missing key. */
  evaluate(value: object): unknown;
}

const base = celEnvironment();
const ENVIRONMENTS: Record<Variable, Environment> = {
  claims: base.clone().registerVariable('claims', 'map<string, dyn>'),
  user: base.clone().registerVariable('user', 'map<string, dyn>'),
};
const USER_FIELDS = ['username', 'uid', 'groups', 'extra'];

export function compileExpression(source: string, variable: Variable, result: ResultType): Expression {
  try {
    const { nodes, run } = compile(ENVIRONMENTS[variable], source, result);
    const selects = new Set(nodes.flatMap((node) => fieldSelected(node, variable) ?? []));
    const unknown = variable === 'user' && [...selects].find((field) => !USER_FIELDS.includes(field));
    if (unknown) throw new Error(`a user has no field "${unknown}"`);
    return { source, selects, evaluate: (value) => run(new Map([[variable, toCel(value, 'double')]])) };
  } catch (error) {
    throw new Error(celMessage(error));
  }
}

function fieldSelected(node: ASTNode, variable: Variable): string | undefined {
  if (node.op !== '.' && node.op !== '.?') return undefined;
  const [operand, field] = node.args;
  return operand.op === 'id' && operand.args === variable ? field : undefined;
}
