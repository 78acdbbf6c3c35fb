import type { FastifyRequest } from 'fastify';
import { GateError } from '../../base/errors.ts';
import type { Limits } from '../../base/limits.ts';
import { checkJsonText } from '../../encoding/jsonText.ts';
import type { Footprint } from '../../engine/quotas/footprint.ts';
import { bodyText } from '../rest/manifestBody.ts';

/** The JSON of a POST to `/graphql`, which is measured and paid for before it is parsed. */
export function parseBody({ body }: FastifyRequest, limits: Limits, footprint: Footprint): unknown {
  if (body === undefined) return undefined;
  const text = bodyText(body as Buffer);
  footprint.add(checkJsonText(text, limits));
  try {
    return JSON.parse(text);
  } catch {
    throw new GateError('BAD_USER_INPUT', 'The body is not JSON. Send {"query": "…", "variables": {…}}.');
  }
}
