/** One `for` or `failOn` of a wait: a condition or a JSONPath, in the grammar of `kubectl wait --for`. */
import { badArgument, messageOf, quote } from '../../base/errors.ts';
import type { KubeObject } from '../../kube/object.ts';
import { type Condition, conditionsOf } from '../../model/health.ts';
import { compileJsonPathMatches } from '../../model/jsonPath.ts';

export interface Goal {
  /** What the object has instead. Undefined if the goal holds. */
  shortfall(object: KubeObject): string | undefined;
  /** How many values of the object the goal is about. */
  count(object: KubeObject): number;
  /** What the object says in a goal that holds, for the message of a failure. */
  detail?(object: KubeObject): string | undefined;
}

type Argument = 'for' | 'failOn';

const FORMS = 'Use condition=Ready, condition=Ready=False, jsonpath={.status.phase}=Bound or jsonpath={.status.url}.';

/** Holds for any object. The wait for one that is missing is the follower's. */
const EXISTS: Goal = { shortfall: () => undefined, count: () => 0 };

export function isCreation(text: string): boolean {
  return /^create$/i.test(text.trim());
}

export function parseGoal(text: string, argument: Argument): Goal {
  if (argument === 'for' && isCreation(text)) return EXISTS;
  if (argument === 'for' && /^delete$/i.test(text))
    throw badArgument('for', 'cannot be "delete". Give the wait to the delete itself.');
  const [, form = '', rest = ''] = /^(condition|jsonpath)=(.*)$/is.exec(text.trim()) ?? [];
  const goal = form && (form.toLowerCase() === 'condition' ? conditionGoal(rest) : jsonPathGoal(rest, argument));
  if (!goal) throw badArgument(argument, `cannot read ${quote(text)}. ${FORMS}`);
  return goal;
}

function conditionGoal(text: string): Goal | undefined {
  const [, type, wanted = 'True'] = /^([^=\s]+)(?:=([^=\s]+))?$/.exec(text) ?? [];
  if (!type) return undefined;
  const named = (object: KubeObject): Condition[] =>
    conditionsOf(object).filter((each) => each.type.toLowerCase() === type.toLowerCase());
  return {
    count: (object) => named(object).length,
    detail: (object) => named(object)[0]?.message,
    shortfall(object) {
      const [condition] = named(object);
      if (!condition) return `There is no ${type} condition.`;
      if (condition.status.toLowerCase() === wanted.toLowerCase()) return undefined;
      return `${condition.type} is ${condition.status}${condition.message ? `: ${condition.message}` : '.'}`;
    },
  };
}

/** As in kubectl, the braces and the first dot are optional, and `==` belongs to a filter. */
function jsonPathGoal(text: string, argument: Argument): Goal | undefined {
  const [, braced, bare, given] = /^(?:['"]?\{([^{}]+)\}['"]?|((?:[^{}=]|==)+))(?:=([^=].*))?$/s.exec(text) ?? [];
  const path = (braced ?? bare)?.trim();
  if (!path) return undefined;
  const wanted = given?.replace(/^['"]+|['"]+$/g, '').trim();
  let find: (object: KubeObject) => unknown[];
  try {
    find = compileJsonPathMatches(path);
  } catch (error) {
    throw badArgument(argument, messageOf(error));
  }
  const values = (object: KubeObject): unknown[] => find(object).filter((each) => each !== null);
  return {
    count: (object) => values(object).length,
    shortfall(object) {
      const found = values(object);
      if (found.length === 0) return `There is nothing at ${path}.`;
      // kubectl refuses a path with several matches. Here a success needs all to have the value, and a failure one.
      const others = found.filter(
        (each) => wanted !== undefined && (typeof each === 'object' || String(each).trim() !== wanted),
      );
      const [other] = others;
      if (other === undefined || (argument === 'failOn' && others.length < found.length)) return undefined;
      return `${path} is ${typeof other === 'object' ? 'a list or an object' : quote(String(other))}, not ${quote(wanted ?? '')}.`;
    },
  };
}
