import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import Fastify, { type FastifyError, type FastifyRequest } from 'fastify';
import type { Logger } from 'pino';
import { messageOf } from '../../../../base/errors.ts';
import type { KubeClient } from '../../../../cluster/connection/client.ts';
import { jsonIn } from '../../../../encoding/json.ts';
import { PollRequests } from './pollRequests.ts';
import { pushEventOf } from './pushEvent.ts';
import { isAuthentic, type Proof, proofsIn } from './signature.ts';

export interface ReceiverOptions {
  client: KubeClient;
  log: Logger;
  /** Default: every address. */
  host?: string | undefined;
  port: number;
  /** It is read for each request, so a new secret needs no restart. */
  secretFile: string;
  /** The only namespace whose GitJobs are asked to poll. Default: all. */
  namespace?: string | undefined;
}

export interface Receiver {
  port: number;
  stop(): Promise<void>;
}

/** A body must be held whole before its signature can be checked, so these bound what strangers can make us hold. */
const MAX_BODY_BYTES = 5 * 1024 * 1024;
const MAX_BYTES_HELD = 64 * 1024 * 1024;
const REQUEST_TIMEOUT_MS = 10_000;

/** Serves `POST /hooks`: a signed push or tag event makes the GitJobs of that repository poll now. */
export async function startReceiver({
  client,
  log,
  host,
  port,
  secretFile,
  namespace,
}: ReceiverOptions): Promise<Receiver> {
  await readSecret(secretFile);
  const requests = new PollRequests(client, log, namespace);
  const app = Fastify({
    bodyLimit: MAX_BODY_BYTES,
    requestTimeout: REQUEST_TIMEOUT_MS,
    http: { connectionsCheckingInterval: 1000 },
  });
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'string' }, (_, body, done) => done(null, body));

  let bytesHeld = 0;
  app.post<{ Body: string | undefined }>('/hooks', {
    async onRequest(request, reply) {
      requireProofs(request);
      const bytes = Math.min(Number(request.headers['content-length'] ?? MAX_BODY_BYTES), MAX_BODY_BYTES);
      if (bytesHeld + bytes > MAX_BYTES_HELD) throw refusal(429, 'Too many webhooks are arriving.');
      bytesHeld += bytes;
      reply.raw.once('close', () => {
        bytesHeld -= bytes;
      });
    },
    async handler(request, reply) {
      const { headers, body = '' } = request;
      if (!(await isAuthentic(requireProofs(request), body, await readSecret(secretFile)))) {
        throw refusal(
          401,
          "The signature or token does not match the controller's secret, or is over five minutes old.",
        );
      }
      const event = pushEventOf(headers, payloadOf(body, headers['content-type']));
      if (!event) return { matched: 0, message: 'It is not a push or tag event, and was ignored.' };
      const matched = await requests.send(event);
      log.info({ refs: event.refs.slice(0, 10), matched }, 'webhook');
      return reply.code(202).send({ matched });
    },
  });

  app.setErrorHandler((error: FastifyError, _, reply) => {
    const { status, message } = answerTo(error);
    log[status >= 500 ? 'warn' : 'debug']({ problem: messageOf(error) }, 'webhook refused');
    // Closing on a client that is still sending would cost it the answer. Node.js discards the rest, within the timeout.
    return reply.removeHeader('connection').code(status).send({ message });
  });

  async function stop(): Promise<void> {
    requests.stop();
    app.server.close().closeAllConnections();
    await app.close();
  }
  try {
    await app.ready();
    // Fastify's own listen() takes no host to mean loopback.
    await once(app.server.listen({ host, port }), 'listening');
  } catch (error) {
    await stop();
    throw error;
  }
  return { port: (app.server.address() as AddressInfo).port, stop };
}

function requireProofs({ headers }: FastifyRequest): Proof[] {
  const proofs = proofsIn(headers);
  if (proofs.length > 0) return proofs;
  throw refusal(401, 'The webhook is not signed. Set its secret at the provider.');
}

/** GitHub and Gitea can be set to send the JSON as a form's field. curl sends that content type with any body. */
function payloadOf(body: string, contentType = ''): unknown {
  const isForm = contentType.startsWith('application/x-www-form-urlencoded') && body.startsWith('payload=');
  const payload = jsonIn(isForm ? (new URLSearchParams(body).get('payload') ?? '') : body);
  if (payload === undefined) throw refusal(400, 'The body is not JSON.');
  return payload;
}

function refusal(statusCode: number, message: string): Error {
  return Object.assign(new Error(message), { statusCode });
}

/** The provider's delivery log shows the answer, so what went wrong inside the cluster goes only to our own log. */
function answerTo(error: FastifyError): { status: number; message: string } {
  const { statusCode = 500 } = error;
  if (statusCode === 413) return { status: 413, message: `The body is larger than ${MAX_BODY_BYTES} bytes.` };
  if (statusCode < 500) return { status: statusCode, message: error.message };
  return { status: 503, message: "The webhook could not be passed on. The controller's log says why." };
}

async function readSecret(path: string): Promise<string> {
  const text = await readFile(path, 'utf8').catch((error) => {
    throw new Error(`Cannot read --webhook-secret-file: ${messageOf(error)}`);
  });
  // An editor or `echo` adds a line end, which is no part of the secret at the provider.
  const secret = text.trim();
  if (!secret) throw new Error(`--webhook-secret-file ${path} is empty.`);
  return secret;
}
