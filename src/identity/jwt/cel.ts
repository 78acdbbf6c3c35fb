/**
 * Compiles the CEL expressions of an AuthenticationConfiguration. An expression is type-checked when the file is read,
 * so one that uses a function that kubegate lacks is an error then, and never a token that is judged differently.
 */
import { type ASTNode, Environment } from '@marcbachmann/cel-js';
import { messageOf } from '../../base/errors.ts';
import { addKubernetesFunctions, OVERRIDDEN_METHODS, OVERRIDE_PREFIX, regex, Sets } from './celFunctions.ts';

/** Claim mappings and claim rules see `claims`. User rules see `user`. */
export type Variable = 'claims' | 'user';

export interface Expression {
  source: string;
  /** The fields that it selects directly on its variable: `email` for `claims.email` or `claims.?email`. */
  selects: ReadonlySet<string>;
  /** Takes the variable's value as JSON. Throws when the evaluation fails, as on a missing key. */
  evaluate(value: object): unknown;
}

export type ResultType = 'bool' | 'string' | 'string or list';

const RESULT_TYPES: Record<ResultType, RegExp> = {
  bool: /^(bool|dyn)$/,
  string: /^(string|dyn)$/,
  'string or list': /^(string|list.*|null|dyn)$/,
};

const base = addKubernetesFunctions(
  // Kubernetes lets a list mix text with claims, whose type is not known yet.
  new Environment({ enableOptionalTypes: true, homogeneousAggregateLiterals: false })
    .registerType('Sets', Sets)
    .registerConstant('sets', 'Sets', new Sets()),
);
const ENVIRONMENTS: Record<Variable, Environment> = {
  claims: base.clone().registerVariable('claims', 'map<string, dyn>'),
  user: base.clone().registerVariable('user', 'map<string, dyn>'),
};
const USER_FIELDS = ['username', 'uid', 'groups', 'extra'];

export function compileExpression(source: string, variable: Variable, result: ResultType): Expression {
  try {
    const environment = ENVIRONMENTS[variable];
    const nodes = nodesIn(environment.parse(source).ast);
    nodes.forEach(checkNode);
    const selects = new Set(nodes.flatMap((node) => fieldSelected(node, variable) ?? []));
    const unknown = variable === 'user' && [...selects].find((field) => !USER_FIELDS.includes(field));
    if (unknown) throw new Error(`a user has no field "${unknown}"`);

    const program = environment.parse(withOverrides(source, nodes));
    const { valid, error, type = '' } = program.check();
    if (!valid) throw error;
    if (!RESULT_TYPES[result].test(type)) throw new Error(`it gives a ${type}, where a ${result} is needed`);
    return { source, selects, evaluate: (value) => program({ [variable]: toCel(value) }) };
  } catch (error) {
    throw new Error(celMessage(error));
  }
}

/** The first line of the library's message, without the source that it quotes below. */
export function celMessage(error: unknown): string {
  return (messageOf(error).split('\n')[0] ?? '').replaceAll(OVERRIDE_PREFIX, '');
}

function nodesIn(tree: unknown): ASTNode[] {
  if (Array.isArray(tree)) return tree.flatMap(nodesIn);
  if (typeof tree !== 'object' || tree === null || !('op' in tree)) return [];
  const node = tree as ASTNode;
  return [node, ...nodesIn(node.args)];
}

function checkNode(node: ASTNode): void {
  if ((node.op === '.' || node.op === '.?') && /__[a-z]+__/.test(node.args[1])) {
    throw new Error(`escaped names such as ${node.args[1]} are not supported; write the key in brackets: ["a.b"]`);
  }
  if (node.op === 'rcall' && ['matches', 'find', 'findAll'].includes(node.args[0])) {
    const [pattern] = node.args[2];
    if (pattern?.op === 'value' && typeof pattern.args === 'string') regex(pattern.args);
  }
}

function fieldSelected(node: ASTNode, variable: Variable): string | undefined {
  if (node.op !== '.' && node.op !== '.?') return undefined;
  const [operand, field] = node.args;
  return operand.op === 'id' && operand.args === variable ? field : undefined;
}

/** Puts OVERRIDE_PREFIX before the name of each method that `celFunctions.ts` redefines. */
function withOverrides(source: string, nodes: ASTNode[]): string {
  const positions = nodes.flatMap((node) => {
    if (node.op !== 'rcall' || !OVERRIDDEN_METHODS.has(node.args[0])) return [];
    // Only closing parentheses, spaces, comments and the dot lie between a receiver and its method's name.
    const receiverEnd = node.args[1].end;
    return receiverEnd + (/^(?:\/\/.*|[\s).])*/.exec(source.slice(receiverEnd))?.[0].length ?? 0);
  });
  return positions
    .sort((a, b) => b - a)
    .reduce((text, at) => text.slice(0, at) + OVERRIDE_PREFIX + text.slice(at), source);
}

/** The library tells a plain object's type by its `constructor`, which a claim of that name would replace. */
function toCel(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(toCel);
  if (typeof value !== 'object' || value === null) return value;
  return new Map(Object.entries(value).map(([key, item]) => [key, toCel(item)]));
}
