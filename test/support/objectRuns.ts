import { expect } from 'vitest';
import { installCrd } from '../../src/cluster/connection/installCrd.ts';
import { crdOf, object, refOf, text } from './crds.ts';
import { until } from './waiting.ts';

export const integer = { type: 'integer' };
export const conditions = (more = { observedGeneration: integer }) => ({
  type: 'array',
  items: object({ type: text, status: text, reason: text, message: text, ...more }),
});

/** Installs a CRD with the status subresource and no controller, so that a test can write each status itself. */
export async function customKind(cluster, { spec, status, ...names }) {
  const crd = crdOf({ ...names, schema: object({ spec: object(spec), ...(status && { status: object(status) }) }) });
  crd.spec.versions[0].name = names.version ?? 'v1';
  if (status) crd.spec.versions[0].subresources = { status: {} };
  await installCrd(cluster.client, crd);
  const ref = refOf(crd);
  return { ...ref, resource: `${ref.plural}.${ref.group}` };
}

/** `Ready=True`, or `Ready=False/Reason: message`, as a condition of this generation. */
export function condition(short, observedGeneration) {
  const [, type, status, reason, message] = /^(\w+)=(\w+)(?:\/(\w+))?(?:: (.*))?$/.exec(short);
  return { type, status, reason, message, observedGeneration };
}

/** The run in a REST answer, whether that is a success or a problem. */
export const runIn = ({ json }) => json.run ?? json;

/** What a script goes by: the status, the code, and the run's phase and message. */
export const verdict = (answer) => [answer.status, answer.json.code, runIn(answer).phase, runIn(answer).message];

export const succeeded = (message = null) => [200, undefined, 'SUCCEEDED', message];
export const failed = (text) => [424, 'RUN_FAILED', 'FAILED', expect.stringContaining(text)];
export const superseded = (text) => [424, 'RUN_SUPERSEDED', 'SUPERSEDED', expect.stringContaining(text)];
export const unfinished = (phase, text) => [424, 'WAIT_TIMEOUT', phase, expect.stringContaining(text)];

/** Follows the run of an earlier answer. With no time given, it asks how the run stands now. */
export const again = (gateway, answer, seconds = 0) =>
  gateway.rest('GET', `${answer.headers.get('location')}?wait=${seconds}`);

/**
 * Starts a wait on the run of an earlier answer, and returns once the gateway has taken its first look, so that the
 * verdict has to come from the watch. `proxy` is the fault proxy in front of that gateway.
 */
export async function openWait(gateway, proxy, answer, seconds = 60) {
  const [, namespace, name] = /namespaces\/([^/]+)\/[^/]+\/([^/]+)\/runs/.exec(answer.headers.get('location'));
  const since = proxy.calls.length;
  const ended = again(gateway, answer, seconds);
  const isLook = ({ method, path }) => method === 'GET' && path.includes(`/${namespace}/`) && path.endsWith(`/${name}`);
  await until(() => proxy.calls.slice(since).some(isLook));
  return { ended };
}
