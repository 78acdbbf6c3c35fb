import type { FastifyRequest } from 'fastify';
import type { Account } from '../../base/account.ts';
import { GateError } from '../../base/errors.ts';
import { jsonIn } from '../../encoding/json.ts';
import { checkJsonText } from '../../encoding/jsonText.ts';
import { bodyText } from '../rest/manifestBody.ts';

/** The JSON of a POST to `/graphql`, which is measured and paid for before it is parsed. */
export function parseBody({ body }: FastifyRequest, account: Account): unknown {
  if (body === undefined) return undefined;
  const text = bodyText(body as Buffer);
  account.hold(checkJsonText(text, account.limits));
  const json = jsonIn(text);
  if (json !== undefined) return json;
  throw new GateError('BAD_USER_INPUT', 'The body is not JSON. Send {"query": "…", "variables": {…}}.');
}
