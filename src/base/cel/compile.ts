/**
 * Compiles CEL expressions, with Kubernetes' functions. An expression is type-checked when its file is read, so one that
 * uses a function that kubegate lacks is an error then, and never a value that is judged differently.
 */
import { type ASTNode, Environment } from '@marcbachmann/cel-js';
import { messageOf } from '../errors.ts';
import { addKubernetesFunctions, OVERRIDDEN_METHODS, OVERRIDE_PREFIX, regex, Sets } from './functions.ts';

export type ResultType = 'bool' | 'string' | 'string or list';

const RESULT_TYPES: Record<ResultType, RegExp> = {
  bool: /^(bool|dyn)$/,
  string: /^(string|dyn)$/,
  'string or list': /^(string|list.*|null|dyn)$/,
};

export interface Program {
  /** Every node of the syntax tree. */
  nodes: ASTNode[];
  /** Takes the variables as `toCel` gives them. Throws when the evaluation fails, as on a missing key. */
  run(variables: Map<string, unknown>): unknown;
}

export function celEnvironment(options: { unlistedVariablesAreDyn?: boolean } = {}): Environment {
  return addKubernetesFunctions(
    // Kubernetes lets a list mix text with values whose type is not known yet.
    new Environment({ enableOptionalTypes: true, homogeneousAggregateLiterals: false, ...options })
      .registerType('Sets', Sets)
      .registerConstant('sets', 'Sets', new Sets()),
  );
}

export function compile(environment: Environment, source: string, result: ResultType): Program {
  const nodes = nodesIn(environment.parse(source).ast);
  nodes.forEach(checkNode);
  const program = environment.parse(withOverrides(source, nodes));
  const { valid, error, type = '' } = program.check();
  if (!valid) throw error;
  if (!RESULT_TYPES[result].test(type)) throw new Error(`it gives a ${type}, where a ${result} is needed`);
  return { nodes, run: (variables) => program(variables) };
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

/** Puts OVERRIDE_PREFIX before the name of each method that `functions.ts` redefines. */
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

/**
 * A JSON value for the library, which tells a plain object's type by its `constructor`: a key of that name would replace
 * it. Whole numbers are doubles in a token's claims, and ints in a Kubernetes object.
 */
export function toCel(value: unknown, wholeNumbers: 'double' | 'int'): unknown {
  if (Array.isArray(value)) return value.map((item) => toCel(item, wholeNumbers));
  if (wholeNumbers === 'int' && Number.isSafeInteger(value)) return BigInt(value as number);
  if (typeof value !== 'object' || value === null) return value;
  return new Map(Object.entries(value).map(([key, item]) => [key, toCel(item, wholeNumbers)]));
}
