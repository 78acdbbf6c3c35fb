import { badArgument, GateError, quote } from '../../base/errors.ts';
import { stringifyJson } from '../../encoding/json.ts';
import { checkJsonText } from '../../encoding/jsonText.ts';
import type { Execution } from '../../engine/execution.ts';
import { carryOut, runDeletion, runOf } from '../../engine/runs/runs.ts';
import type { Session } from '../../engine/session.ts';
import { planApply } from '../../engine/writes/apply.ts';
import { planCreate } from '../../engine/writes/create.ts';
import { type DeleteOptions, PROPAGATION_POLICIES, planDelete, toDeletedResource } from '../../engine/writes/delete.ts';
import { checkWritable } from '../../engine/writes/door.ts';
import { PATCH_CONTENT_TYPES, planPatch } from '../../engine/writes/patch.ts';
import type { Plan, WriteOptions } from '../../engine/writes/plan.ts';
import type { JsonObject } from '../../kube/object.ts';
import type { Kind } from '../../model/kind.ts';
import { mediaTypeOf, parseJsonPatch, parseManifest } from './manifestBody.ts';
import { Parameters } from './parameters.ts';
import {
  clusterQuery,
  hasNoBody,
  keyIn,
  kindOf,
  pathOf,
  type RestRequest,
  type RestResponse,
  sessionOf,
} from './request.ts';
import { runVerdict, WAIT_PARAMETERS, waitIn } from './runRoutes.ts';

export function createRoute(request: RestRequest): Promise<RestResponse> {
  return write(request, [], 201, async (session, kind, options) =>
    planCreate(session, kind, await manifestIn(request), {
      ...options,
      namespace: request.params.namespace,
      idempotencyKey: request.headers['idempotency-key']?.toString(),
    }),
  );
}

export function applyRoute(request: RestRequest): Promise<RestResponse> {
  return write(request, ['force', 'fieldManager'], 200, async (session, kind, options, parameters) =>
    planApply(session, kind, await manifestIn(request), {
      ...keyIn(kind, request),
      ...options,
      force: parameters.boolean('force'),
      fieldManager: parameters.text('fieldManager'),
    }),
  );
}

export function patchRoute(request: RestRequest): Promise<RestResponse> {
  return write(request, ['resourceVersion'], 200, async (session, kind, options, parameters) => {
    const mediaType = mediaTypeOf(request.headers['content-type']);
    const type = (['MERGE', 'STRATEGIC', 'JSON'] as const).find((each) => PATCH_CONTENT_TYPES[each] === mediaType);
    const patch =
      type === 'JSON'
        ? paidFor(request.execution, parseJsonPatch(request.body, request.execution.limits))
        : await objectIn(request);
    const resourceVersion = parameters.text('resourceVersion');
    return planPatch(session, kind, patch, { ...keyIn(kind, request), ...options, type, resourceVersion });
  });
}

export const DELETE_PARAMETERS = [
  'dryRun',
  'cluster',
  'wait',
  'settle',
  'gracePeriodSeconds',
  'propagationPolicy',
] as const;

export async function deleteRoute(request: RestRequest): Promise<RestResponse> {
  const [kind, session] = [kindOf(request), sessionOf(request)];
  checkWritable(kind);
  const parameters = new Parameters(request.query, DELETE_PARAMETERS);
  // Kubernetes takes dryRun and preconditions in a body, so to ignore one could delete what was meant to stay.
  if (!hasNoBody(request))
    throw new GateError(
      'BAD_USER_INPUT',
      'A DELETE takes no body. Give dryRun, gracePeriodSeconds and propagationPolicy in the URL.',
    );
  const options = {
    ...keyIn(kind, request),
    dryRun: parameters.boolean('dryRun'),
    gracePeriodSeconds: parameters.wholeNumber('gracePeriodSeconds'),
    propagationPolicy: policyIn(parameters),
    precondition: request.precondition,
  };
  const wait = waitIn(parameters);
  if (wait) return runVerdict((await runDeletion(session, kind, options, wait.waitSeconds)).run);
  return { json: toDeletedResource(session, await carryOut(session, await planDelete(session, kind, options))) };
}

/** In Kubernetes' spelling, in kubectl's or in GraphQL's. */
function policyIn(parameters: Parameters): DeleteOptions['propagationPolicy'] {
  const given = parameters.text('propagationPolicy');
  if (given === undefined) return undefined;
  if (Object.hasOwn(PROPAGATION_POLICIES, given.toUpperCase()))
    return given.toUpperCase() as keyof typeof PROPAGATION_POLICIES;
  throw badArgument('propagationPolicy', `must be Background, Foreground or Orphan, not ${quote(given)}`);
}

type Planner = (session: Session, kind: Kind, options: WriteOptions, parameters: Parameters) => Promise<Plan>;

async function write(request: RestRequest, further: string[], status: number, plan: Planner): Promise<RestResponse> {
  const [kind, session] = [kindOf(request), sessionOf(request)];
  checkWritable(kind);
  const parameters = new Parameters(request.query, ['dryRun', 'cluster', ...further, ...WAIT_PARAMETERS]);
  const [dryRun, wait] = [parameters.boolean('dryRun'), waitIn(parameters)];
  const options = { dryRun, readBefore: wait !== undefined, precondition: request.precondition };
  const object = await carryOut(session, await plan(session, kind, options, parameters), wait && [wait]);
  const run = wait && (await runOf(session, kind, object, wait));
  if (run) return runVerdict(run);
  const location = status === 201 && !dryRun ? pathOf(kind, object.metadata) + clusterQuery(session) : undefined;
  return { json: object, status, location };
}

/** A patch that is sent with PUT would be applied as the whole manifest, and remove all that it leaves out. */
async function manifestIn(request: RestRequest): Promise<JsonObject> {
  const type = mediaTypeOf(request.headers['content-type']);
  if (type === PATCH_CONTENT_TYPES.STRATEGIC || type === PATCH_CONTENT_TYPES.JSON)
    throw new GateError('BAD_USER_INPUT', `The Content-Type ${quote(type)} is only for PATCH.`);
  return objectIn(request);
}

async function objectIn({ headers, body, execution }: RestRequest): Promise<JsonObject> {
  const object = await execution.account.run(parseManifest(headers['content-type'], body, execution.limits));
  return paidFor(execution, object);
}

/** A parsed body is held, with its copies, for as long as the API server takes over the write. */
function paidFor<Body>({ account, limits }: Execution, body: Body): Body {
  account.hold(checkJsonText(stringifyJson(body), limits));
  return body;
}
