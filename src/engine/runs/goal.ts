/** The `for` of a wait: a condition or a JSONPath, in the grammar of `kubectl wait --for`. */
import { badArgument, type GateError, messageOf, quote } from '../../base/errors.ts';
import { type JsonObject, type KubeObject, own, valueAt } from '../../kube/object.ts';
import { conditionsOf, observedGenerationOf } from '../../model/health.ts';
import { compileJsonPathMatches } from '../../model/jsonPath.ts';

/** Undefined if the goal holds for this generation. Otherwise it says what is there instead. */
export type Goal = (object: KubeObject, generation: number | undefined) => string | undefined;

/** It travels in the run's id, which is part of a URL. */
const MAX_LENGTH = 300;
const FORMS = 'Use condition=Ready, condition=Ready=False, jsonpath={.status.phase}=Bound or jsonpath={.status.url}.';

export function parseGoal(text: string): Goal {
  if (Buffer.byteLength(text) > MAX_LENGTH) throw badArgument('for', `is longer than ${MAX_LENGTH} bytes`);
  if (/^delete$/i.test(text)) throw badArgument('for', 'cannot be "delete". Give the wait to the delete itself.');
  const [, form = '', rest = ''] = /^(condition|jsonpath)=(.*)$/is.exec(text.trim()) ?? [];
  if (!form) throw unreadable(text);
  const shortfall = form.toLowerCase() === 'condition' ? conditionGoal(rest) : jsonPathGoal(rest);
  if (!shortfall) throw unreadable(text);
  return (object, generation = 0) => {
    const observed = observedGenerationOf(object);
    if (observed !== undefined && observed < generation)
      return `The status is of generation ${observed}, and generation ${generation} was written.`;
    return shortfall(withoutOutdatedConditions(object, generation));
  };
}

type Shortfall = (object: KubeObject) => string | undefined;

function conditionGoal(text: string): Shortfall | undefined {
  const [, type, wanted = 'True'] = /^([^=\s]+)(?:=([^=\s]+))?$/.exec(text) ?? [];
  if (!type) return undefined;
  return (object) => {
    const condition = conditionsOf(object).find((each) => each.type.toLowerCase() === type.toLowerCase());
    if (!condition) return `There is no ${type} condition for this generation.`;
    if (condition.status.toLowerCase() === wanted.toLowerCase()) return undefined;
    return `${condition.type} is ${condition.status}${condition.message ? `: ${condition.message}` : '.'}`;
  };
}

/** As in kubectl, the braces and the first dot are optional, and `==` belongs to a filter. */
function jsonPathGoal(text: string): Shortfall | undefined {
  const [, braced, bare, given] = /^(?:['"]?\{([^{}]+)\}['"]?|((?:[^{}=]|==)+))(?:=([^=].*))?$/s.exec(text) ?? [];
  const path = (braced ?? bare)?.trim();
  if (!path) return undefined;
  const wanted = given?.replace(/^['"]+|['"]+$/g, '').trim();
  let find: (object: KubeObject) => unknown[];
  try {
    find = compileJsonPathMatches(path);
  } catch (error) {
    throw badArgument('for', messageOf(error));
  }
  return (object) => {
    const [value, ...others] = find(object).filter((each) => each !== null);
    if (value === undefined) return `There is nothing at ${path}.`;
    if (wanted === undefined) return undefined;
    // kubectl refuses a path with several matches. Here all of them must have the value.
    const other = [value, ...others].find((each) => typeof each === 'object' || String(each).trim() !== wanted);
    if (other === undefined) return undefined;
    return `${path} is ${typeof other === 'object' ? 'a list or an object' : quote(String(other))}, not ${quote(wanted)}.`;
  };
}

/** A condition of an earlier generation must not count, whether it is named or a JSONPath leads to it. */
function withoutOutdatedConditions(object: KubeObject, generation: number): KubeObject {
  const conditions = valueAt(object, ['status', 'conditions']);
  if (!Array.isArray(conditions)) return object;
  const current = conditions.filter((each) => !(Number(own(each, 'observedGeneration') ?? generation) < generation));
  return { ...object, status: { ...(own(object, 'status') as JsonObject), conditions: current } } as KubeObject;
}

function unreadable(text: string): GateError {
  return badArgument('for', `cannot read ${quote(text)}. ${FORMS}`);
}
