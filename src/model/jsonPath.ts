import { isJsonObject, own } from '../object.ts';

type Step = (value: unknown) => unknown[];

const QUOTED = `'[^']*'|"[^"]*"`;
const TOKEN = new RegExp(
  String.raw`(\.\.)|\.?((?:\\.|[^.[\]\\\s])+)|\.?\[((?:${QUOTED}|\[[^\]]*\]|[^\]'"[])*)\]|\.$`,
  'y',
);
const FILTER = /^\?\(\s*@(.*?)\s*(?:(==|!=|<=|>=|<|>)\s*(.+?))?\s*\)$/s;

/** Compiles the JSONPath of a printer column. As in the API server's tables, the first match is the value. */
export function compileJsonPath(path: string): (object: unknown) => unknown {
  const steps = parse(path.trim().replace(/^\$/, ''));
  return (object) => steps.reduce<unknown[]>((values, step) => values.flatMap(step), [object])[0];
}

function parse(path: string): Step[] {
  const steps: Step[] = [];
  for (let position = 0; position < path.length; ) {
    TOKEN.lastIndex = position;
    const match = TOKEN.exec(path);
    if (!match) throw new Error(`cannot read the JSONPath from "${path.slice(position)}"`);
    position += match[0].length;
    const [, descend, name, bracketed] = match;
    if (descend) steps.push(descendants);
    else if (name !== undefined) steps.push(name === '*' ? children : property(name.replace(/\\(.)/g, '$1')));
    else if (bracketed !== undefined) steps.push(bracket(bracketed.trim()));
  }
  return steps;
}

function bracket(text: string): Step {
  if (text === '*') return children;
  if (text.startsWith('?')) return filter(text);
  if (new RegExp(`^(${QUOTED})$`).test(text)) return property(text.slice(1, -1).replace(/\\(.)/g, '$1'));
  if (text.includes(',')) {
    const choices = text.split(',').map((choice) => bracket(choice.trim()));
    return (value) => choices.flatMap((choice) => choice(value));
  }
  const [, from, colon, to] = /^(-?\d*)(?:(:)(-?\d*)(?::\d*)?)?$/.exec(text) ?? [];
  if (from === undefined) throw new Error(`cannot read [${text}] in the JSONPath`);
  const end = colon ? (to ? Number(to) : undefined) : Number(from) + 1 || undefined;
  return (value) => (Array.isArray(value) ? value.slice(Number(from), end) : []);
}

function filter(text: string): Step {
  const [, path, operator, operand = ''] = FILTER.exec(text) ?? [];
  if (path === undefined) throw new Error(`cannot read the filter [${text}]`);
  const left = compileJsonPath(path);
  const right = operand.startsWith('@') ? compileJsonPath(operand.slice(1)) : constant(operator ? operand : 'null');
  const holds = (item: unknown): boolean => {
    const [a, b] = [left(item), right(item)] as [string | undefined, string];
    if (a === undefined) return false;
    if (!operator) return true;
    return { '==': a === b, '!=': a !== b, '<': a < b, '<=': a <= b, '>': a > b, '>=': a >= b }[operator] ?? false;
  };
  return (value) => (Array.isArray(value) ? value.filter(holds) : []);
}

function constant(text: string): () => unknown {
  const value: unknown = /^'.*'$/s.test(text) ? text.slice(1, -1) : JSON.parse(text);
  return () => value;
}

function property(name: string): Step {
  return (value) => (isJsonObject(value) && Object.hasOwn(value, name) ? [own(value, name)] : []);
}

function children(value: unknown): unknown[] {
  return typeof value === 'object' && value !== null ? Object.values(value) : [];
}

function descendants(value: unknown): unknown[] {
  return [value, ...children(value).flatMap(descendants)];
}
