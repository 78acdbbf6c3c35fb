/**
 * The health of the Gateway API's kinds. Routes and policies have no conditions of their own, but a list for each Gateway
 * that they attach to. Implementations' own routes and policies have the same status, and get the same rules.
 */
import type { KubeObject } from '../../kube/object.ts';
import {
  type Condition,
  conditionOf,
  conditionsOf,
  describeCondition,
  failed,
  type HealthReport,
  isOutdated,
  NO_STATUS_YET,
  progressing,
  readConditions,
  ready,
} from '../../model/health.ts';
import type { KindDefinition } from '../../model/kind.ts';
import { declares } from '../../model/shape.ts';
import { generationOf, kindsOf, needs, rule } from '../ruleKit.ts';

interface Reference {
  kind?: string;
  namespace?: string;
  name?: string;
}

interface Gateway extends KubeObject {
  status?: { listeners?: { name?: string; conditions?: unknown }[] };
}

interface Route extends KubeObject {
  spec?: { parentRefs?: Reference[] };
  status?: { parents?: { parentRef?: Reference; conditions?: unknown }[] };
}

interface Policy extends KubeObject {
  status?: { ancestors?: { ancestorRef?: Reference; conditions?: unknown }[] };
}

/** The conditions of one listener, parent or ancestor. `label` begins a message about it. */
interface Part {
  label: string;
  conditions: Condition[];
}

const GROUP = /^gateway\.networking\.(x-)?k8s\.io$/;
const REQUIRED = ['Accepted', 'ResolvedRefs', 'Programmed'];
/** A listener's certificate is often issued only once its Gateway exists. */
const PASSING_REASONS = ['Pending', 'Waiting', 'NotReconciled', 'InvalidCertificateRef'];

export const GATEWAY_API_HEALTH: KindDefinition[] = [
  rule(kindsOf(GROUP, 'GatewayClass'), (object) => judge(object, [ownPart(object)]), {
    observed: (object) => conditionOf(object, 'Accepted')?.observedGeneration,
  }),
  rule<Gateway>(kindsOf(GROUP, 'Gateway', 'ListenerSet', 'XListenerSet'), gatewayHealth, {
    observed: (gateway) => observedIn([ownPart(gateway)]),
  }),
  rule<Route>(
    ({ group, kind, shape }) =>
      (GROUP.test(group) && kind.endsWith('Route')) ||
      (declares(shape, ['spec', 'parentRefs']) && declares(shape, ['status', 'parents'])),
    (route) => (route.spec?.parentRefs?.length === 0 ? ready('It has no parent.') : judge(route, parentsOf(route))),
    { observed: routeObserved },
  ),
  rule<Policy>(
    ({ group, kind, shape }) =>
      (GROUP.test(group) && kind.endsWith('Policy')) || declares(shape, ['status', 'ancestors']),
    (policy) => judge(policy, ancestorsOf(policy)),
    { observed: (policy) => observedIn(ancestorsOf(policy)) },
  ),
];

function gatewayHealth(gateway: Gateway): HealthReport {
  const listeners = (gateway.status?.listeners ?? []).map(({ name, conditions }) => part('Listener', name, conditions));
  const report = judge(gateway, [ownPart(gateway)], listeners);
  return report.health === 'READY' ? needs('Programmed')(gateway) : report;
}

/** Each of `parts` must have been accepted. Neither they nor the `others` may have anything against them. */
function judge(object: KubeObject, parts: Part[], others: Part[] = []): HealthReport {
  if (parts.length === 0) return progressing(NO_STATUS_YET);
  const unmet = [...parts, ...others].flatMap(({ label, conditions }) =>
    conditions
      .filter(({ type, status }) =>
        type === 'Conflicted' ? status === 'True' : REQUIRED.includes(type) && status !== 'True',
      )
      .map((condition) => ({ condition, message: label + describeCondition(condition) })),
  );
  const refusal = unmet.find(({ condition }) => isRefusal(condition) && !isOutdated(condition, object));
  if (refusal) return failed(refusal.message);
  if (unmet[0]) return progressing(unmet[0].message);
  const silent = parts.find(
    ({ conditions }) => !conditions.some(({ type }) => type === 'Accepted' || type === 'Programmed'),
  );
  return silent ? progressing(`${silent.label}No controller has accepted it yet.`) : ready();
}

/** `Programmed=False` is also what a Gateway says while it waits for its address. */
function isRefusal({ type, status, reason = '' }: Condition): boolean {
  return status !== 'Unknown' && type !== 'Programmed' && !PASSING_REASONS.includes(reason);
}

function part(role: string, name: string | undefined, conditions: unknown): Part {
  return { label: name ? `${role} ${name}: ` : '', conditions: readConditions(conditions) };
}

function ownPart(object: KubeObject): Part {
  return { label: '', conditions: conditionsOf(object) };
}

function ancestorsOf({ status }: Policy): Part[] {
  return (status?.ancestors ?? []).map(({ ancestorRef, conditions }) =>
    part('Ancestor', ancestorRef?.name, conditions),
  );
}

/**
 * The entries for the parents that the spec names, with an empty one for a parent that has not answered. Controllers
 * leave old entries behind, so an outdated one counts only while its parent has no other.
 */
function parentsOf(route: Route): Part[] {
  const keyOf = ({ kind = 'Gateway', namespace = route.metadata.namespace, name }: Reference = {}): string =>
    `${kind}/${namespace}/${name}`;
  const entries = route.status?.parents ?? [];
  return (route.spec?.parentRefs ?? entries.map(({ parentRef }) => parentRef)).flatMap((parent) => {
    const answers = entries
      .filter(({ parentRef }) => keyOf(parentRef) === keyOf(parent))
      .map(({ conditions }) => part('Parent', parent?.name, conditions));
    const current = answers.filter((answer) => (observedIn([answer]) ?? Infinity) >= (route.metadata.generation ?? 0));
    return [current, answers].find(({ length }) => length > 0) ?? part('Parent', parent?.name, []);
  });
}

function routeObserved(route: Route): number | undefined {
  return route.spec?.parentRefs?.length === 0 ? route.metadata.generation : observedIn(parentsOf(route));
}

function observedIn(parts: Part[]): number | undefined {
  if (parts.every(({ conditions }) => conditions.length === 0)) return 0;
  return generationOf(parts.flatMap(({ conditions }) => conditions).filter(({ type }) => REQUIRED.includes(type)));
}
