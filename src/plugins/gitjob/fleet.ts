import { groupOf, type ObjectKey, type ResourceRef } from '../../kube/object.ts';
import type { GitJob } from './types.ts';

export const GITREPOS: ResourceRef = {
  group: 'fleet.cattle.io',
  version: 'v1alpha1',
  plural: 'gitrepos',
  kind: 'GitRepo',
  namespaced: true,
};

const OWNER_ANNOTATION_PREFIX = 'objectset.rio.cattle.io/owner-';

/** The GitRepo from which Fleet generated this GitJob, if it did. */
export function fleetOwner({ metadata }: GitJob): ObjectKey | undefined {
  const owner = (part: string): string | undefined => metadata.annotations?.[OWNER_ANNOTATION_PREFIX + part];
  const name = owner('name');
  if (name && /^fleet\.cattle\.io\/\w+, Kind=GitRepo$/.test(owner('gvk') ?? '')) {
    return { namespace: owner('namespace') || metadata.namespace, name };
  }
  const reference = metadata.ownerReferences?.find(
    ({ apiVersion, kind }) => kind === GITREPOS.kind && groupOf(apiVersion) === GITREPOS.group,
  );
  return reference && { namespace: metadata.namespace, name: reference.name };
}
