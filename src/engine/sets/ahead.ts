/** Checks a member, as far as that can be done, before the objects of the set that it needs exist. */
import { GateError, hasCode } from '../../base/errors.ts';
import type { Target } from '../../cluster/connection/paths.ts';
import { CRDS } from '../../kube/builtins.ts';
import { type JsonObject, type ResourceRef, resourceName, valueAt } from '../../kube/object.ts';
import type { Crd } from '../../model/crd.ts';
import { crdSource } from '../../model/crdSource.ts';
import type { Kind } from '../../model/kind.ts';
import { buildModel } from '../../model/model.ts';
import { Selection } from '../../model/selection.ts';
import type { Session } from '../session.ts';
import { planApply } from '../writes/apply.ts';
import { readManifest } from '../writes/manifest.ts';
import { isRefusal } from './faults.ts';
import { type Member, servedKind } from './members.ts';
import { memberId } from './membership.ts';
import { withMetadata } from './steps.ts';

const RBAC = 'rbac.authorization.k8s.io';

export function namespaceIdOf({ namespace = '' }: Target): string {
  return memberId({ resource: 'namespaces', name: namespace });
}

export function crdIdOf({ resource }: Member): string {
  return memberId({ resource: resourceName(CRDS), name: resource });
}

/** The ids of the objects without which admission may refuse this one. */
export function referencesOf({ resource, namespace, manifest }: Member): string[] {
  const id = (resource: string, path: string[], namespace?: string): string =>
    memberId({ resource, namespace, name: String(valueAt(manifest, path)) });
  if (resource.endsWith(`bindings.${RBAC}`))
    return [id(`roles.${RBAC}`, ['roleRef', 'name'], namespace), id(`clusterroles.${RBAC}`, ['roleRef', 'name'])];
  if (resource !== 'pods') return [];
  return [
    id('serviceaccounts', ['spec', 'serviceAccountName'], namespace),
    id('priorityclasses.scheduling.k8s.io', ['spec', 'priorityClassName']),
    id('runtimeclasses.node.k8s.io', ['spec', 'runtimeClassName']),
  ];
}

/** The kind that a CRD will have once it is stored, in this version. */
export async function kindFromCrd(planned: object, ref: ResourceRef): Promise<Kind> {
  const crd = { ...(planned as Crd), status: { conditions: [{ type: 'Established', status: 'True' }] } };
  const selection = new Selection([resourceName({ ...ref, plural: `${ref.plural}.${ref.version}` })]);
  const source = crdSource(crd, selection, []);
  if (source) return (await buildModel({ definitions: [], sources: [source], writable: selection })).get(ref);
  throw new GateError('BAD_USER_INPUT', `The set's CRD for ${ref.kind} does not serve ${ref.version}.`, {
    status: 422,
  });
}

/** Checks the manifest against the kind's schema, and the caller's rights. Gives the manifest as it will be sent. */
export async function checkAhead(session: Session, member: Member, kind: Kind, verbs: string[]): Promise<JsonObject> {
  const manifest = readManifest(kind, member.manifest, {}, session.defaultNamespace);
  await checkRights(session, member.ref, member, verbs);
  return manifest;
}

export async function checkRights(session: Session, ref: ResourceRef, target: Target, verbs: string[]): Promise<void> {
  const { group, version, plural: resource } = ref;
  const { namespace, name } = target;
  for (const verb of verbs) {
    const check = { verb, group, version, resource, namespace };
    if ((await session.access.can({ ...check, throughout: true })) || (await session.access.can({ ...check, name })))
      continue;
    const where = namespace === undefined ? '' : ` in the namespace "${namespace}"`;
    throw new GateError('FORBIDDEN', `You may not ${verb} ${resourceName(ref)} "${name}"${where}.`);
  }
}

/**
 * Has the API server validate an object whose Namespace does not exist yet, by a dry run in the default one. Only what
 * it says about fields counts, since rights, quotas and policies are those of another namespace. So does its refusal to
 * let the caller grant rights that they lack: they will have no more in the new Namespace than in any other.
 */
export async function validateElsewhere(session: Session, member: Member): Promise<void> {
  const kind = servedKind(session, member.resource);
  if (!kind) return;
  const manifest = withMetadata(member.manifest, { namespace: 'default' });
  // A Role of that name in the default namespace is not the one that a binding means.
  const grantsAlike = valueAt(manifest, ['roleRef', 'kind']) !== 'Role';
  await planApply(session, kind, manifest, { precondition: 'absent' }).catch((error) => {
    if (!isRefusal(error) || (hasCode(error, 'BAD_USER_INPUT') && error.causes?.length)) throw error;
    if (grantsAlike && error.message.includes('attempting to grant RBAC permissions not currently held')) throw error;
  });
}
