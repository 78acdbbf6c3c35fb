import { apiVersionOf, CLUSTER, type KubeObject, type ResourceRef } from '../../object.ts';
import type { KubeClient, KubeRequest } from './client.ts';
import { resourcePath } from './paths.ts';

export interface ListRequest extends Pick<KubeRequest, 'query' | 'signal'> {
  namespace?: string | undefined;
  pageSize?: number | undefined;
}

export interface Page {
  items: KubeObject[];
  resourceVersion: string;
}

interface ListBody {
  metadata: { resourceVersion: string; continue?: string };
  items: KubeObject[] | null;
}

/** Small enough that parsing a page of large objects does not hold up other requests. */
const PAGE_SIZE = 250;

/** Lists one consistent snapshot, a page at a time. Throws ExpiredError if the snapshot expires meanwhile. */
export async function* listPages(
  client: KubeClient,
  ref: ResourceRef,
  request: ListRequest = {},
): AsyncGenerator<Page> {
  const path = resourcePath(ref, { namespace: request.namespace });
  let next: string | undefined;
  do {
    const query = { ...request.query, limit: request.pageSize ?? PAGE_SIZE, continue: next };
    const { metadata, items } = await client.json<ListBody>({ ...request, path, query });
    yield { items: (items ?? []).map((item) => normalizeObject(ref, item)), resourceVersion: metadata.resourceVersion };
    next = metadata.continue;
  } while (next);
}

/** The object as `kubectl get -o json` shows it: with its type, which list items lack, and no managedFields. */
export function normalizeObject(ref: ResourceRef, object: KubeObject): KubeObject {
  const { managedFields: _, ...metadata } = object.metadata;
  const type = { apiVersion: apiVersionOf(ref), kind: ref.kind };
  return { ...type, ...object, metadata, [CLUSTER]: ref.cluster };
}
