import type { KubeClient } from './client.ts';

/** Asks the API server about the client's own credential. A review is a POST that stores nothing. */
export function selfReview<Status>(
  client: Pick<KubeClient, 'json'>,
  review: { apiVersion: string; kind: string; spec?: object },
  signal: AbortSignal | undefined,
): Promise<{ status?: Status }> {
  const path = `/apis/${review.apiVersion}/${review.kind.toLowerCase()}s`;
  return client.json({ method: 'POST', path, body: review, harmless: true, signal });
}
