import type { KubeClient } from '../connection/client.ts';

export interface ReviewStatus {
  allowed?: boolean;
  reason?: string;
}

/** Asks the API server's authorizer whether the client's own credential has a right. */
export async function sendAccessReview(
  client: KubeClient,
  resourceAttributes: object,
  signal: AbortSignal,
): Promise<ReviewStatus | undefined> {
  const { status } = await client.json<{ status?: ReviewStatus }>({
    method: 'POST',
    path: '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews',
    body: { apiVersion: 'authorization.k8s.io/v1', kind: 'SelfSubjectAccessReview', spec: { resourceAttributes } },
    harmless: true,
    signal,
  });
  return status;
}
