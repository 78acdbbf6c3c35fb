/** Checks a request's arguments against an action's declaration. */
import { badArgument } from '../../base/errors.ts';
import { type JsonObject, own } from '../../kube/object.ts';
import type { ActionArgument, ActionArguments, ActionSignature } from '../../model/actionRules.ts';

const MAX_INT = 2 ** 31 - 1;
/** An argument can end up in the run's id, which is part of a URL. */
const MAX_TEXT_BYTES = 1000;

/** Gives them in the order of their declaration, without those that are null. */
export function checkArguments(action: string, signature: ActionSignature, input: JsonObject): ActionArguments {
  const declared = signature.arguments ?? {};
  const unknown = Object.keys(input).find((name) => !Object.hasOwn(declared, name));
  if (unknown !== undefined) {
    const known = Object.keys(declared).join(', ') || 'no body';
    const advice = 'Give ?wait= and ?dryRun in the URL, and Idempotency-Key as a header.';
    throw badArgument(unknown.slice(0, 120), `is not an argument of ${action}, which takes ${known}. ${advice}`);
  }
  const given = Object.entries(declared).flatMap(([name, argument]) => {
    const value = own(input, name) ?? undefined;
    const fault = value === undefined ? argument.required && 'is required' : faultIn(value, argument);
    if (fault) throw badArgument(name, fault);
    return value === undefined ? [] : [[name, value]];
  });
  return Object.fromEntries(given);
}

function faultIn(value: unknown, { type, min = -MAX_INT - 1 }: ActionArgument): string | undefined {
  if (type === 'Boolean') return typeof value === 'boolean' ? undefined : 'must be true or false, with no quotes';
  if (type === 'String') {
    if (typeof value !== 'string') return 'must be text, in quotes';
    return Buffer.byteLength(value) > MAX_TEXT_BYTES ? `must be at most ${MAX_TEXT_BYTES} bytes long` : undefined;
  }
  if (typeof value !== 'bigint' && !Number.isInteger(value)) return 'must be a whole number, with no quotes';
  if (Number(value) < min) return min === 0 ? 'must not be negative' : `must be at least ${min}`;
  return Number(value) > MAX_INT ? `must be at most ${MAX_INT}` : undefined;
}
