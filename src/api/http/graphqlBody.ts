import type { FastifyRequest } from 'fastify';
import type { Footprint } from '../../engine/footprint.ts';
import { GateError } from '../../errors.ts';
import type { Limits } from '../../limits.ts';
import { checkJsonText } from '../../query/jsonText.ts';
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
