import { Parameters } from './parameters.ts';
import type { RestRequest, RestResponse } from './request.ts';

export async function clustersRoute({ execution, query }: RestRequest): Promise<RestResponse> {
  new Parameters(query, []);
  return { json: { items: await execution.describeClusters() } };
}
