import { createHash } from 'node:crypto';
import { type Container, JOBS } from '../../../../kube/builtins.ts';
import { apiVersionOf, isJsonObject } from '../../../../kube/object.ts';
import type { RunPosition } from '../../annotations.ts';
import { wantsSubmodules } from '../../controls.ts';
import { ORDINAL_ANNOTATION, originAnnotations } from '../../jobs.ts';
import { GITJOBS, type GitJob, type GitJobSpec } from '../../types.ts';
import type { Checkout } from '../git/poller.ts';
import { SHARED_GIT_CONFIG } from '../git/scripts.ts';
import type { Settings } from '../settings.ts';
import { CHECKOUT, type CloneSettings, clonePart } from './cloneContainer.ts';
import type { NextRun } from './nextRun.ts';
import { variables } from './variables.ts';

/** On a Job: the `ttlSecondsAfterFinished` that it is given once its outcome is recorded. */
export const TTL_ANNOTATION = 'kubegate.dev/ttl-seconds';

/** Far deeper than any field of a Job, and far short of the stack's limit. */
const MAX_DEPTH = 64;

/** The same for every attempt at one run, so the API server refuses a second Job. It leaves room for a pod's index. */
export function jobName({ metadata }: GitJob, { generation, ordinal }: RunPosition): string {
  const hash = createHash('sha256').update(`${metadata.uid}/${generation}/${ordinal}`).digest('hex');
  return `${metadata.name.slice(0, 44).replaceAll('.', '-')}-${hash.slice(0, 10)}`;
}

/** The GitJob's `jobSpec`, with the clone container in front and the checkout in every container. */
export function jobManifest(
  gitJob: GitJob,
  run: RunPosition & Checkout & Pick<NextRun, 'origin' | 'env'>,
  settings: CloneSettings & Pick<Settings, 'proxyEnv'>,
): object {
  const { name, namespace, uid } = gitJob.metadata;
  const { ttlSecondsAfterFinished: ttl, ...spec } = normalised(gitJob.spec?.jobSpec) as GitJobSpec['jobSpec'] & {};
  const { metadata, spec: pod } = spec.template ?? {};
  // A proxy's URL that holds a password stays with the controller: anyone who can read the Job would see it.
  const proxies = Object.entries(settings.proxyEnv).filter(([, value]) => !value.includes('@'));
  const common: [string, string][] = [['COMMIT', run.commit], ...proxies];
  const defaults = variables([
    ...common,
    ['EVENT_TYPE', gitJob.status?.event ?? ''],
    ['GIT_CONFIG_SYSTEM', `${CHECKOUT.mountPath}/${SHARED_GIT_CONFIG}`],
  ]);
  const ofTrigger = variables(run.env);
  const withCheckout = ({ env = [], volumeMounts = [], ...container }: Container): Container => ({
    ...container,
    // A variable can refer only to those before it, so the user's come last and can use $(COMMIT) or the trigger's.
    env: [...except(defaults, env), ...ofTrigger, ...except(env, ofTrigger)],
    volumeMounts: [...volumeMounts, CHECKOUT],
  });
  const clone = clonePart(run, { pod, env: common, submodules: wantsSubmodules(gitJob) }, settings);
  return {
    apiVersion: apiVersionOf(JOBS),
    kind: JOBS.kind,
    metadata: {
      namespace,
      name: jobName(gitJob, run),
      annotations: {
        generation: `${run.generation}`,
        commit: run.commit,
        [ORDINAL_ANNOTATION]: `${run.ordinal}`,
        ...originAnnotations(run.origin),
        ...(ttl !== undefined && { [TTL_ANNOTATION]: `${Math.min(Math.max(0, Number(ttl)), 2 ** 31 - 1)}` }),
      },
      ownerReferences: [{ apiVersion: apiVersionOf(GITJOBS), kind: GITJOBS.kind, name, uid, controller: true }],
    },
    spec: {
      ...spec,
      template: {
        metadata: { ...metadata, annotations: { ...metadata?.annotations, ...clone.podAnnotations } },
        spec: {
          ...pod,
          initContainers: [clone.container, ...(pod?.initContainers ?? []).map(withCheckout)],
          containers: pod?.containers.map(withCheckout),
          volumes: [...(pod?.volumes ?? []), ...clone.volumes],
        },
      },
    },
  };
}

function except<T extends { name: string }>(items: readonly T[], others: readonly { name: string }[]): T[] {
  return items.filter(({ name }) => !others.some((other) => other.name === name));
}

/**
 * Undoes what the GitJob CRDs allow and a Job does not: nulls, port numbers stored as text, and the metadata that only
 * the API server writes. Of that, `managedFields` is the one place in a Job where JSON can nest without bound.
 */
function normalised(value: unknown, parent = '', depth = 0): unknown {
  if (depth > MAX_DEPTH) throw new Error(`it is nested more than ${MAX_DEPTH} levels deep`);
  if (Array.isArray(value)) return value.filter((item) => item !== null).map((item) => normalised(item, '', depth + 1));
  if (!isJsonObject(value)) return value;
  const entries = Object.entries(value).flatMap(([key, child]) => {
    if (child === null || (parent === 'metadata' && (key === 'creationTimestamp' || key === 'managedFields')))
      return [];
    const isPort = key === 'port' && (parent === 'httpGet' || parent === 'tcpSocket') && /^\d+$/.test(`${child}`);
    return [[key, isPort ? Number(child) : normalised(child, key, depth + 1)]];
  });
  return Object.fromEntries(entries);
}
