/** What a caller can ask about their own identity and rights. The API server's authorizer gives every answer. */

import { badArgument, quote } from '../../base/errors.ts';
import { asStandIn, type Check } from '../../cluster/access/check.ts';
import { checkLength, checkName } from '../../cluster/connection/paths.ts';
import { NAMESPACES } from '../../kube/builtins.ts';
import { resourceName } from '../../kube/object.ts';
import { byNamespace } from '../../model/indexes.ts';
import type { Kind } from '../../model/kind.ts';
import { inNewNamespace } from '../freshness/storeRead.ts';
import type { Session } from '../session.ts';

/** Both are null where the cluster is too old to say. */
export interface Viewer {
  username: string | null;
  groups: readonly string[] | null;
}

export interface Action {
  verb: string;
  /** As in a REST path: `pods`, `deployments.apps`. It need not be served. */
  resource: string;
  subresource?: string | null | undefined;
  /** Default: all namespaces. */
  namespace?: string | null | undefined;
  name?: string | null | undefined;
}

export async function describeViewer(session: Session): Promise<Viewer> {
  const user = await session.access.user().catch(located(session));
  return { username: user?.username ?? null, groups: user?.groups ?? null };
}

/** As `kubectl auth can-i`. */
export function can(session: Session, action: Action): Promise<boolean> {
  return session.access.can(checkFor(session, action)).catch(located(session));
}

/** A right that holds here, where nobody has bound a role, holds whatever a namespace is called. */
const ANY_NAMESPACE = 'kubegate-any-namespace';

/**
 * The namespaces in which the caller may do something with a kind, in order. A right that was given in a namespace
 * tells its holder that name. A right that holds in any namespace tells none, so it shows only those that are known.
 */
export async function permittedNamespaces(session: Session, resource: string, verb: string): Promise<string[]> {
  await session.kinds.starting;
  const kind = session.execution.model.named(resource);
  if (!kind) throw badArgument('resource', `${quote(resource)} is not served. /openapi.json lists what is`);
  if (!kind.namespaced) throw badArgument('resource', `${kind.resource} are not in namespaces`);
  const check = checkFor(session, { verb, resource });
  try {
    const everywhere = await session.access.can(asStandIn(check));
    const anywhere = everywhere || (await session.access.can({ ...check, namespace: ANY_NAMESPACE }));
    const namespaces = await (anywhere ? knownNamespaces(session, kind) : session.reader.allNamespaces(kind));
    return everywhere ? namespaces : await session.access.whereCan(check, namespaces);
  } catch (error) {
    throw session.located(error);
  }
}

/** The names that the caller can find out by listing Namespaces, or else the kind. */
async function knownNamespaces(session: Session, kind: Kind): Promise<string[]> {
  if (await session.access.may('list', NAMESPACES)) return session.reader.allNamespaces(kind);
  if (!(await session.access.may('list', kind))) return [];
  const objects = await session.reader.view(kind, { verb: 'list', keys: [] });
  await objects.prepare(byNamespace);
  const names = objects.indexValues(byNamespace).sort();
  session.reader.dependOn(objects, inNewNamespace(names));
  return names;
}

function checkFor({ execution }: Session, action: Action): Check {
  const [verb, resource] = [word('verb', action.verb).toLowerCase(), word('resource', action.resource).toLowerCase()];
  const subresource = action.subresource ? word('subresource', action.subresource) : undefined;
  const name = action.name || undefined;
  checkLength('name', name);
  const kind = execution.model.named(resource);
  const [plural = '', ...group] = resource.split('.');

  // The real request for a cluster-scoped kind has no namespace, so a RoleBinding must not count, as it does for
  // kubectl. The exception is a request for one Namespace, which the API server places in that namespace.
  let namespace = action.namespace || undefined;
  if (kind && !kind.namespaced) namespace = resourceName(kind) === 'namespaces' ? name : undefined;
  if (namespace !== undefined) checkName('namespace', namespace);
  return {
    verb,
    group: kind?.group ?? group.join('.'),
    version: kind?.version ?? '*',
    resource: kind?.plural ?? plural,
    subresource,
    namespace,
    name,
  };
}

function word(field: string, text: string): string {
  if (/^[\w*][\w*.:-]{0,316}$/.test(text)) return text;
  const advice = field === 'resource' && text.includes('/') ? '. Give the part after "/" as subresource or name' : '';
  throw badArgument(field, `${quote(text)} is not a ${field}${advice}`);
}

function located(session: Session): (error: unknown) => never {
  return (error) => {
    throw session.located(error);
  };
}
