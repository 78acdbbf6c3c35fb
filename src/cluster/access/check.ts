import { GateError } from '../../base/errors.ts';
import { type ResourceRef, resourceName } from '../../kube/object.ts';

export type Verb = 'get' | 'list' | 'watch';

/** One question for the API server's authorizer, in the form of an access review's `resourceAttributes`. */
export interface Check {
  verb: string;
  group: string;
  version: string;
  resource: string;
  subresource?: string | undefined;
  namespace?: string | undefined;
  name?: string | undefined;
  /**
   * Asks for more: that the yes also holds for each namespace and name within the check's scope. That is known only
   * where RBAC alone decides, since RBAC only adds rights. Another authorizer can allow a kind and deny a part of it.
   */
  throughout?: boolean | undefined;
  /** The same is being asked of many namespaces, so the NamespaceScreen is worth its cost. The answer is the same. */
  screened?: boolean | undefined;
}

/** Only the name may hold a slash, so no two checks have the same key. */
export function checkKey(check: Check): string {
  const { verb, group, resource, subresource = '', namespace = '', name = '', throughout } = check;
  return `${throughout ? '+' : ''}${verb}/${group}/${resource}/${subresource}/${namespace}/${name}`;
}

/**
 * The checks of which any one allows a read, broadest first. The last has exactly the attributes that the API server
 * would give the real request.
 */
export function checksFor(verb: Verb, ref: ResourceRef, namespace?: string, name?: string): Check[] {
  const cluster = { verb, group: ref.group, version: ref.version, resource: ref.plural };
  // With a namespace on a cluster-scoped kind, a RoleBinding would say yes where the real read is refused.
  const scope = ref.namespaced ? namespace : undefined;
  const checks: Check[] = scope === undefined ? [cluster] : [cluster, { ...cluster, namespace: scope }];
  const getsNamespace = verb === 'get' && resourceName(ref) === 'namespaces';
  if (name !== undefined) checks.push({ ...cluster, namespace: getsNamespace ? name : scope, name });
  return checks.map((check, at) => (at < checks.length - 1 ? asStandIn(check) : check));
}

/**
 * A check in the form whose yes may replace any narrower one. A list or a watch is that already, because the broad
 * request would give the caller the same objects. No request gets all objects of a kind.
 */
export function asStandIn(check: Check): Check {
  return check.verb === 'list' || check.verb === 'watch' ? check : { throughout: true, ...check };
}

/** The same whether or not the object exists, and the same for every caller. */
export function forbidden(verb: Verb, ref: ResourceRef, namespace?: string, name?: string): GateError {
  const what = resourceName(ref) + (name === undefined ? '' : ` "${name}"`);
  const where = !ref.namespaced
    ? ''
    : namespace === undefined
      ? ' in all namespaces'
      : ` in the namespace "${namespace}"`;
  return new GateError('FORBIDDEN', `You may not ${verb} ${what}${where}.`);
}
