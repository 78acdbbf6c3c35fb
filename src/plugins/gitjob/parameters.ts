// What a trigger can give to its run alone: a revision and variables. They travel in an annotation, which anyone who
// may patch the GitJob can write, so the controller checks them just as the gateway did.
import { hash } from 'node:crypto';
import { type Cause, invalidManifest, quote } from '../../base/errors.ts';
import { compareText, isJsonObject, type JsonObject } from '../../kube/object.ts';
import { revisionProblem } from './revision.ts';

export interface RunParameters {
  revision?: string | undefined;
  /** Names and values, in the order of the names. */
  env: [string, string][];
}

export const PROXY_VARIABLES = ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY'];

const SET_BY_CONTROLLER = [
  'COMMIT',
  'EVENT_TYPE',
  'GIT_CONFIG_SYSTEM',
  ...PROXY_VARIABLES.flatMap((name) => [name, name.toLowerCase()]),
];

const MAX_BYTES = 4096;

/** Reads a trigger's body or arguments. Undefined when they ask for nothing. */
export function readParameters({ revision, env, ...rest }: JsonObject): RunParameters | undefined {
  const refusal = (field: string, message: string): Error => invalidManifest([{ field, message }]);
  const [unknown] = Object.keys(rest);
  if (unknown !== undefined) {
    const advice = 'The body takes revision and env; wait goes in the URL, and Idempotency-Key is a header';
    throw refusal(unknown.slice(0, 120), `is not known. ${advice}`);
  }
  if (revision != null && typeof revision !== 'string') throw refusal('revision', 'must be text');
  if (env != null && !isJsonObject(env)) throw refusal('env', 'must be an object of names and values');
  const variables = Object.entries(env ?? {}).sort(([a], [b]) => compareText(a, b));
  const notText = variables.find(([, value]) => typeof value !== 'string');
  if (notText) throw refusal('env', `the value of ${quote(notText[0])} must be text; put it in quotes`);
  if (revision == null && variables.length === 0) return undefined;
  const parameters = { revision: revision ?? undefined, env: variables as [string, string][] };
  const problems = parameterProblems(parameters);
  if (problems.length > 0) throw invalidManifest(problems);
  return parameters;
}

export function parameterProblems({ revision, env }: RunParameters): Cause[] {
  const size = Buffer.byteLength(JSON.stringify({ revision, env: Object.fromEntries(env) }));
  if (size > MAX_BYTES) {
    return [{ field: 'env', message: `takes ${size} bytes as JSON with the revision, and the limit is ${MAX_BYTES}` }];
  }
  const ofRevision =
    revision === '' ? 'must not be empty; leave it out to have none' : revision && revisionProblem(revision);
  return [
    ...(ofRevision ? [{ field: 'revision', message: ofRevision }] : []),
    ...env.flatMap(([name, value]) => {
      const message = variableProblem(name, value);
      return message ? { field: `env.${name}`, message } : [];
    }),
  ];
}

/** Stands for the parameters in run ids and records, which outlast the values. */
export function digestOf({ revision, env }: RunParameters): string {
  return hash('sha256', JSON.stringify([revision, env]), 'base64url').slice(0, 16);
}

function variableProblem(name: string, value: string): string | undefined {
  if (!/^[A-Za-z_]\w*$/.test(name)) return 'must be named with letters, digits and _, and not start with a digit';
  if (SET_BY_CONTROLLER.includes(name)) return 'is set by the controller, and cannot be replaced';
  if (value.includes('\0') || /\p{Cs}/u.test(value)) return 'must be valid Unicode, with no NUL character';
  return undefined;
}
