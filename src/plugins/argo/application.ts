/**
 * The health of Argo CD's Application: READY when it is synced and healthy. Its status names no generation, but it holds
 * a copy of the sources and the destination that it was computed from, and that tells an old status from a new one.
 */
import { isDeepStrictEqual } from 'node:util';
import { isJsonObject, type JsonObject, type KubeObject, own } from '../../kube/object.ts';
import {
  conditionOf,
  conditionsOf,
  failed,
  type HealthReport,
  hasStatus,
  NO_STATUS_YET,
  progressing,
  ready,
  suspended,
  unknown,
} from '../../model/health.ts';
import type { WorkloadName } from '../../model/runRules.ts';
import { kindsOf, rule } from '../ruleKit.ts';
import { specWrittenSince } from '../undatedStatus.ts';
import { KEEPS_PODS_RUNNING } from '../workloads/rollouts.ts';

interface Sources {
  source?: JsonObject;
  sources?: JsonObject[];
}

interface Revisions {
  revision?: string;
  revisions?: string[];
}

interface Comparison extends Sources {
  destination?: JsonObject;
  ignoreDifferences?: JsonObject[];
}

export interface Operation {
  info?: { name?: string; value?: string }[];
}

export interface Application extends KubeObject {
  /** A sync that was asked for and has not ended. */
  operation?: Operation;
  spec?: Comparison & {
    sourceHydrator?: JsonObject;
    syncPolicy?: { automated?: { enabled?: boolean }; syncOptions?: string[]; retry?: JsonObject };
  };
  status?: {
    sync?: Revisions & { status?: string; comparedTo?: Comparison };
    resources?: (WorkloadName & { group?: string })[];
    health?: { status?: string; message?: string };
    reconciledAt?: string;
    operationState?: {
      operation?: Operation;
      finishedAt?: string;
      phase?: string;
      message?: string;
      syncResult?: Sources & Revisions;
    };
  };
}

const COPIED_TO_STATUS = ['source', 'sources', 'destination', 'ignoreDifferences'];

export const APPLICATION = rule<Application>(kindsOf('argoproj.io', 'Application'), applicationHealth, {
  // The status has no copy of the spec's other fields, such as `project`. Only the next comparison is about those.
  // An earlier write that has had no comparison yet may have changed them, as when this one is its repeat.
  remember({ status }, changed, before) {
    const isUncompared = before && specWrittenSince(before, Date.parse(status?.reconciledAt ?? ''));
    return isUncompared || changed.some((field) => !COPIED_TO_STATUS.includes(field))
      ? status?.reconciledAt
      : undefined;
  },
  observed(application, ofFailure, comparedBefore) {
    const isNew = comparedBefore === undefined || comparedBefore !== application.status?.reconciledAt;
    // When the sources cannot be read, as for a revision that does not exist, `health` is that of what ran before.
    const isReadable = ofFailure || !conditionOf(application, 'ComparisonError');
    return isNew && isReadable && isComparedToSpec(application) ? application.metadata.generation : 0;
  },
  unprovable: ({ spec }) =>
    spec?.sourceHydrator &&
    'The status of an Application with a sourceHydrator does not tell which spec it is about. Write it without a wait.',
  judge: (application, byHealth) => ({
    ...byHealth,
    deployed: { by: application, workloads: workloadsOf(application) },
  }),
});

/** Those that it runs in the cluster that it is in itself. The pods of any other cannot be seen from here. */
export function workloadsOf({ spec, status }: Application): WorkloadName[] {
  const { name, server } = spec?.destination ?? {};
  if (name !== 'in-cluster' && server !== 'https://kubernetes.default.svc') return [];
  return (status?.resources ?? []).filter(({ group, kind }) => KEEPS_PODS_RUNNING.includes(`${kind}.${group}`));
}

export function applicationHealth(application: Application): HealthReport {
  if (!hasStatus(application)) return progressing(NO_STATUS_YET);
  const { sync, health, operationState } = application.status ?? {};
  const errors = conditionsOf(application).filter(({ type }) => type.endsWith('Error'));
  const compared = isComparedToSpec(application);
  // The controller compares nothing while the spec is invalid.
  const error = errors.find(({ type }) => compared || type === 'InvalidSpecError');
  if (isSyncing(application))
    return progressing(`A sync is running${operationState?.phase === 'Running' ? detail(operationState) : '.'}`);
  if (error) return failed(`${error.type}${detail(error)}`);
  if (!compared) return progressing('Argo CD has not compared this spec with the cluster yet.');
  if (lastSyncFailed(application)) return failed(`The last sync failed${detail(operationState)}`);

  const automated = application.spec?.syncPolicy?.automated;
  const willSync = automated && automated.enabled !== false;
  const synced = sync?.status === 'Synced';
  if (health?.status === 'Degraded' && (synced || !willSync)) return failed(`It is Degraded${detail(health)}`);
  if (!synced)
    return progressing(`It is ${sync?.status ?? 'not synced'}${willSync ? '.' : ', and syncs only on request.'}`);
  if (health?.status === 'Healthy') return ready();
  if (health?.status === 'Unknown') return unknown('Argo CD cannot tell its health.');
  return (health?.status === 'Suspended' ? suspended : progressing)(
    `It is ${health?.status ?? 'synced'}${detail(health)}`,
  );
}

export function isSyncing({ operation, status }: Application): boolean {
  return Boolean(operation) || ['Running', 'Terminating'].includes(status?.operationState?.phase ?? '');
}

function detail(part: { message?: string | undefined } | undefined): string {
  return part?.message ? `: ${part.message}` : '.';
}

export function isComparedToSpec({ spec = {}, status }: Application): boolean {
  const compared = status?.sync?.comparedTo;
  if (!compared) return false;
  // Some versions fill in the server of a destination that is given by its name.
  const cluster = spec.destination?.name ? 'name' : 'server';
  return (
    (spec.sourceHydrator !== undefined || sameSources(spec, compared)) &&
    [cluster, 'namespace'].every((field) => sameToGo(spec.destination?.[field], compared.destination?.[field])) &&
    sameToGo(spec.ignoreDifferences, compared.ignoreDifferences)
  );
}

/** Only a sync of the sources and revisions that are wanted now counts. */
function lastSyncFailed({ spec = {}, status: { sync, operationState } = {} }: Application): boolean {
  if (operationState?.phase !== 'Failed' && operationState?.phase !== 'Error') return false;
  const result = operationState.syncResult;
  return (
    result !== undefined &&
    sameSources(spec, result) &&
    sameToGo([result.revision, result.revisions], [sync?.revision, sync?.revisions])
  );
}

function sameSources(spec: Sources, copy: Sources): boolean {
  return spec.sources?.length ? sameToGo(spec.sources, copy.sources) : sameToGo(spec.source, copy.source);
}

/** The controller's copy has been through Go's types, which drop what is empty. Helm's values are kept as they are. */
function sameToGo(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) || Array.isArray(b)) {
    const [left, right] = [a, b].map((list) => (Array.isArray(list) ? list : [])) as [unknown[], unknown[]];
    return left.length === right.length && left.every((item, at) => sameToGo(item, right[at]));
  }
  if (!isJsonObject(a) && !isJsonObject(b)) return (a || undefined) === (b || undefined);
  return Object.keys({ ...(a as JsonObject), ...(b as JsonObject) }).every((key) =>
    key === 'valuesObject'
      ? isDeepStrictEqual(own(a, key) ?? {}, own(b, key) ?? {})
      : sameToGo(own(a, key), own(b, key)),
  );
}
