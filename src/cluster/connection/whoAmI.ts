import { ignoring } from '../../base/errors.ts';
import type { KubeClient } from './client.ts';
import type { UserInfo } from './credential.ts';
import { selfReview } from './selfReview.ts';

/** SelfSubjectReview has been served by default since Kubernetes 1.27, as `v1beta1` in that one release. */
const VERSIONS = ['v1', 'v1beta1'];

/** Whom the API server takes this client for, as `kubectl auth whoami`. Undefined where it is too old to say. */
export async function whoAmI(client: Pick<KubeClient, 'json'>, signal?: AbortSignal): Promise<UserInfo | undefined> {
  for (const version of VERSIONS) {
    const question = { apiVersion: `authentication.k8s.io/${version}`, kind: 'SelfSubjectReview' };
    const review = await selfReview<{ userInfo?: Partial<UserInfo> }>(client, question, signal).catch(ignoreTooOld);
    if (review) return { username: '', groups: [], ...review.status?.userInfo };
  }
  return undefined;
}

/** An old cluster's RBAC has no rule for this resource, so it refuses the request before it finds that there is none. */
function ignoreTooOld(error: unknown): undefined {
  const noRule = error instanceof Error && error.message.includes('cannot create resource "selfsubjectreviews"');
  return noRule ? undefined : ignoring('NOT_INSTALLED', 'NOT_FOUND')(error);
}
