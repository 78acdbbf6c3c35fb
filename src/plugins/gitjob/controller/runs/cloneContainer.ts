// The init container that checks the commit out, with the volumes that it needs.
import type { Container, Pod } from '../../../../kube/builtins.ts';
import { CLONE_CONTAINER } from '../../jobs.ts';
import type { Checkout } from '../git/poller.ts';
import { CLONE_SCRIPT, sourceEnv } from '../git/scripts.ts';
import type { Settings } from '../settings.ts';
import { literal, variables } from './variables.ts';

type PodSpec = NonNullable<Pod['spec']>;

export type CloneSettings = Pick<Settings, 'cloneImage' | 'cloneResources' | 'cloneUser' | 'strictHostKeys'>;

export interface ClonePart {
  container: Container;
  volumes: NonNullable<PodSpec['volumes']>;
  podAnnotations: Record<string, string>;
}

export const CHECKOUT = { name: 'kubegate-source', mountPath: '/workspace/source' };
const SCRATCH = { name: 'kubegate-scratch', mountPath: '/tmp' };
const PASSWD = { name: 'kubegate-passwd', mountPath: '/etc/passwd', subPath: 'passwd', readOnly: true };
const PASSWD_ANNOTATION = 'kubegate.dev/passwd';
/** Both Debian and Alpine have a passwd entry for `nobody`. */
const NOBODY = 65534;

/** `env` is what every container of the pod gets. */
export function clonePart(
  { source, secretKeys }: Checkout,
  { pod, env, submodules }: { pod: PodSpec | undefined; env: [string, string][]; submodules: boolean },
  settings: CloneSettings,
): ClonePart {
  const own = {
    ...sourceEnv(source, settings),
    ...(!submodules && { GITJOB_NO_SUBMODULES: 'true' }),
  };
  // If known_hosts leaves the Secret after the poll, the pod must not go on to accept any host.
  const required = ['GITJOB_SSH_KEY', 'GITJOB_KNOWN_HOSTS'];
  const secrets = Object.entries(secretKeys).map(([name, key]) => ({
    name,
    valueFrom: { secretKeyRef: { name: source.secretName, key, optional: !required.includes(name) } },
  }));

  const ofPod = pod?.securityContext?.runAsUser;
  const chosen = chosenUser(settings.cloneUser, ofPod);
  const uid = chosen ?? ofPod;
  // ssh refuses a uid with no passwd entry. OpenShift's runtime adds one for the uid that it assigns. For a uid that is
  // known here, the downward API turns an annotation into that file, so the root file system can stay read-only.
  const needsPasswd = source.transport === 'ssh' && uid !== undefined && uid !== NOBODY;
  const fieldRef = { fieldPath: `metadata.annotations['${PASSWD_ANNOTATION}']` };
  return {
    container: {
      name: CLONE_CONTAINER,
      image: settings.cloneImage,
      command: ['sh', '-c', literal(CLONE_SCRIPT)],
      workingDir: CHECKOUT.mountPath,
      env: [...variables([...env, ...Object.entries(own)]), ...secrets],
      volumeMounts: [CHECKOUT, SCRATCH, ...(needsPasswd ? [PASSWD] : [])],
      resources: resourcesWithin(pod, settings.cloneResources),
      terminationMessagePolicy: 'FallbackToLogsOnError',
      securityContext: {
        runAsNonRoot: true,
        runAsUser: chosen,
        runAsGroup: chosen,
        allowPrivilegeEscalation: false,
        readOnlyRootFilesystem: true,
        capabilities: { drop: ['ALL'] },
        seccompProfile: { type: 'RuntimeDefault' },
      },
    },
    volumes: [
      ...[CHECKOUT, SCRATCH].map(({ name }) => ({ name, emptyDir: {} })),
      ...(needsPasswd ? [{ name: PASSWD.name, downwardAPI: { items: [{ path: PASSWD.subPath, fieldRef }] } }] : []),
    ],
    podAnnotations: needsPasswd ? { [PASSWD_ANNOTATION]: `git:x:${uid}:${uid}::/tmp:/bin/sh\n` } : {},
  };
}

/** Undefined leaves the uid to the pod, or to the cluster's admission. The clone never runs as root. */
function chosenUser(setting: Settings['cloneUser'], ofPod: number | undefined): number | undefined {
  if (typeof setting === 'number') return setting;
  return ofPod || (setting === 'assigned' && ofPod !== 0) ? undefined : NOBODY;
}

/** A pod with resources of its own bounds the clone already, and Kubernetes refuses a container that exceeds them. */
function resourcesWithin(pod: PodSpec | undefined, resources: Settings['cloneResources']): Container['resources'] {
  return pod?.resources?.limits || pod?.resources?.requests ? undefined : resources;
}
