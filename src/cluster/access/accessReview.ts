import type { KubeClient } from '../connection/client.ts';
import { selfReview } from '../connection/selfReview.ts';

const apiVersion = 'authorization.k8s.io/v1';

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
  const review = { apiVersion, kind: 'SelfSubjectAccessReview', spec: { resourceAttributes } };
  return (await selfReview<ReviewStatus>(client, review, signal)).status;
}

/** A webhook authorizer cannot list its rules, so its presence anywhere in the chain makes a rules review incomplete. */
export async function rbacAloneDecides(client: KubeClient, signal: AbortSignal): Promise<boolean> {
  const review = { apiVersion, kind: 'SelfSubjectRulesReview', spec: { namespace: 'default' } };
  return (await selfReview<{ incomplete?: boolean }>(client, review, signal)).status?.incomplete === false;
}
