import type { FastifyRequest } from 'fastify';
import type { Account } from '../../base/account.ts';
import { GateError } from '../../base/errors.ts';
import { jsonIn } from '../../encoding/json.ts';
import { checkJsonText } from '../../encoding/jsonText.ts';
import type { HttpReading, Protocol } from '../graphql/execution/apollo.ts';
import { bodyText } from '../rest/manifestBody.ts';

/** Has Apollo Server read a GET or a POST. Without `accept`, any client takes the answer. */
export function readOperation(
  protocol: Protocol,
  request: FastifyRequest,
  account: Account,
  accept?: string,
): Promise<HttpReading> {
  const { method, url, headers } = request;
  const search = url.slice(url.split('?', 1)[0]?.length);
  const http = { method: method === 'HEAD' ? 'GET' : method, search, body: parseBody(request, account) };
  return protocol.readHttp(http, accept, headers['content-type']);
}

/** The JSON of a POST to `/graphql`, which is measured and paid for before it is parsed. */
function parseBody({ body }: FastifyRequest, account: Account): unknown {
  if (body === undefined) return undefined;
  const text = bodyText(body as Buffer);
  account.hold(checkJsonText(text, account.limits));
  const json = jsonIn(text);
  if (json !== undefined) return json;
  throw new GateError('BAD_USER_INPUT', 'The body is not JSON. Send {"query": "…", "variables": {…}}.');
}
