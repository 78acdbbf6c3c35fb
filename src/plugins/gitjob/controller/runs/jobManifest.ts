import { createHash } from 'node:crypto';
import { type Container, JOBS } from '../../../../builtins.ts';
import { apiVersionOf, isJsonObject } from '../../../../object.ts';
import { CLONE_CONTAINER, ORDINAL_ANNOTATION } from '../../jobs.ts';
import { GITJOBS, type GitJob, type GitJobSpec } from '../../types.ts';
import { CLONE_SCRIPT, SHARED_GIT_CONFIG, secretKeys, sourceEnv } from '../git/scripts.ts';
import type { Source } from '../git/source.ts';
import type { Settings } from '../settings.ts';
import type { RunKey } from './history.ts';

/** On a Job: the `ttlSecondsAfterFinished` that it is given once its outcome is recorded. */
export const TTL_ANNOTATION = 'kubegate.dev/ttl-seconds';

const CHECKOUT = { name: 'kubegate-source', mountPath: '/workspace/source' };
const SCRATCH = { name: 'kubegate-scratch', mountPath: '/tmp' };
/** ssh refuses a uid with no passwd entry, and both Debian and Alpine have one for `nobody`. */
const NOBODY = 65534;

/** The same for every attempt at one run, so the API server refuses a second Job. It leaves room for a pod's index. */
export function jobName({ metadata }: GitJob, { generation, ordinal }: RunKey): string {
  const hash = createHash('sha256').update(`${metadata.uid}/${generation}/${ordinal}`).digest('hex');
  return `${metadata.name.slice(0, 44).replaceAll('.', '-')}-${hash.slice(0, 10)}`;
}

export function jobManifest(
  gitJob: GitJob,
  run: RunKey & { source: Source; commit: string },
  settings: Pick<Settings, 'cloneImage' | 'proxyEnv'>,
): object {
  const { name, namespace, uid } = gitJob.metadata;
  const { ttlSecondsAfterFinished: ttl, ...spec } = normalised(gitJob.spec?.jobSpec) as GitJobSpec['jobSpec'] & {};
  const pod = spec.template?.spec;
  // A proxy's URL that holds a password stays with the controller: anyone who can read the Job would see it.
  const proxies = Object.entries(settings.proxyEnv).filter(([, value]) => !value.includes('@'));
  const common = { COMMIT: run.commit, ...Object.fromEntries(proxies) };
  const env = variables({
    ...common,
    EVENT_TYPE: gitJob.status?.event ?? '',
    GIT_CONFIG_SYSTEM: `${CHECKOUT.mountPath}/${SHARED_GIT_CONFIG}`,
  });
  const withCheckout = (container: Container): Container => ({
    ...container,
    // Ours come first, so that the user's can refer to $(COMMIT).
    env: [...env.filter(({ name }) => !container.env?.some((own) => own.name === name)), ...(container.env ?? [])],
    volumeMounts: [...(container.volumeMounts ?? []), CHECKOUT],
  });
  const clone = cloneContainer(run.source, settings.cloneImage, common);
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
        ...(ttl !== undefined && { [TTL_ANNOTATION]: `${Math.min(Math.max(0, ttl), 2 ** 31 - 1)}` }),
      },
      ownerReferences: [{ apiVersion: apiVersionOf(GITJOBS), kind: GITJOBS.kind, name, uid, controller: true }],
    },
    spec: {
      ...spec,
      template: {
        ...spec.template,
        spec: {
          ...pod,
          initContainers: [clone, ...(pod?.initContainers ?? []).map(withCheckout)],
          containers: pod?.containers.map(withCheckout),
          volumes: [...(pod?.volumes ?? []), ...[CHECKOUT, SCRATCH].map(({ name }) => ({ name, emptyDir: {} }))],
        },
      },
    },
  };
}

function cloneContainer(source: Source, image: string, env: Record<string, string>): Container {
  const secrets = Object.entries(secretKeys(source)).map(([name, key]) => ({
    name,
    valueFrom: { secretKeyRef: { name: source.secretName, key, optional: key !== 'ssh-privatekey' } },
  }));
  return {
    name: CLONE_CONTAINER,
    image,
    command: ['sh', '-c', literal(CLONE_SCRIPT)],
    workingDir: CHECKOUT.mountPath,
    env: [...variables({ ...env, ...sourceEnv(source) }), ...secrets],
    volumeMounts: [CHECKOUT, SCRATCH],
    terminationMessagePolicy: 'FallbackToLogsOnError',
    securityContext: {
      runAsNonRoot: true,
      runAsUser: NOBODY,
      runAsGroup: NOBODY,
      allowPrivilegeEscalation: false,
      readOnlyRootFilesystem: true,
      capabilities: { drop: ['ALL'] },
      seccompProfile: { type: 'RuntimeDefault' },
    },
  };
}

/** Kubernetes expands `$(NAME)` in commands and variables, and turns `$$` into `$`. */
function literal(text: string): string {
  return text.replace(/\$(?=[$(])|(?<=\$)\$/g, () => '$$');
}

function variables(values: Record<string, string>): { name: string; value: string }[] {
  return Object.entries(values).map(([name, value]) => ({ name, value: literal(value) }));
}

/** Undoes what Rancher's CRDs allow and a Job does not: nulls, empty times, and port numbers stored as text. */
function normalised(value: unknown, parent = ''): unknown {
  if (Array.isArray(value)) return value.filter((item) => item !== null).map((item) => normalised(item));
  if (!isJsonObject(value)) return value;
  const entries = Object.entries(value).flatMap(([key, child]) => {
    if (child === null || (parent === 'metadata' && key === 'creationTimestamp')) return [];
    const isPort = key === 'port' && (parent === 'httpGet' || parent === 'tcpSocket') && /^\d+$/.test(`${child}`);
    return [[key, isPort ? Number(child) : normalised(child, key)]];
  });
  return Object.fromEntries(entries);
}
