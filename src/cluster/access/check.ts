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
}

/** Only the name may hold a slash, so no two checks have the same key. */
export function checkKey({ verb, group, resource, subresource = '', namespace = '', name = '' }: Check): string {
  return `${verb}/${group}/${resource}/${subresource}/${namespace}/${name}`;
}

/**
 * The checks that can allow a read, broadest first: a yes for the whole cluster answers for every namespace and name.
 * The last has exactly the attributes that the API server would give the real request.
 */
export function checksFor(verb: Verb, ref: ResourceRef, namespace?: string, name?: string): Check[] {
  const cluster = { verb, group: ref.group, version: ref.version, resource: ref.plural };
  // With a namespace on a cluster-scoped kind, a RoleBinding would say yes where the real read is refused.
  const scope = ref.namespaced ? namespace : undefined;
  const checks: Check[] = scope === undefined ? [cluster] : [cluster, { ...cluster, namespace: scope }];
  if (name === undefined) return checks;
  const getsNamespace = verb === 'get' && resourceName(ref) === 'namespaces';
  return [...checks, { ...cluster, namespace: getsNamespace ? name : scope, name }];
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
