import { groupOf, type ObjectKey } from '../../kube/object.ts';
import { GIT_REPOS } from '../fleet/types.ts';
import type { GitJob } from './types.ts';

const OWNER_ANNOTATION_PREFIX = 'objectset.rio.cattle.io/owner-';

/** The GitRepo from which Fleet generated this GitJob, if it did. */
export function fleetOwner({ metadata }: GitJob): ObjectKey | undefined {
  const owner = (part: string): string | undefined => metadata.annotations?.[OWNER_ANNOTATION_PREFIX + part];
  const name = owner('name');
  if (name && /^fleet\.cattle\.io\/\w+, Kind=GitRepo$/.test(owner('gvk') ?? '')) {
    return { namespace: owner('namespace') || metadata.namespace, name };
  }
  const reference = metadata.ownerReferences?.find(
    ({ apiVersion, kind }) => kind === GIT_REPOS.kind && groupOf(apiVersion) === GIT_REPOS.group,
  );
  return reference && { namespace: metadata.namespace, name: reference.name };
}
