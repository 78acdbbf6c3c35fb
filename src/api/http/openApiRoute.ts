import { hash } from 'node:crypto';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { run } from '../../base/scheduler.ts';
import { version } from '../../base/version.ts';
import { jsonChunks } from '../../encoding/json.ts';
import type { Model } from '../../model/model.ts';
import { Answer, addVary, contentHash } from '../answers/answer.ts';
import type { Core } from '../core.ts';
import { openApiDocument } from '../rest/openapi/document.ts';
import { respond } from './delivery.ts';
import { publicPrefix } from './publicPath.ts';

/** The document's JSON, without its opening brace, so that `servers` can go in front. */
interface Rendered {
  chunks: Buffer[];
  digest: string;
}

/** The document is rendered once for each model. Only its `servers` differ from one request to the next. */
export function openApiRoute(core: Core): (request: FastifyRequest, reply: FastifyReply) => Promise<FastifyReply> {
  const documents = new WeakMap<Model, Promise<Rendered>>();
  return async (request, reply) => {
    const incomplete = core.whyIncomplete(request.caller);
    if (incomplete) throw incomplete;
    const { model } = core.served;
    const rendered = documents.get(model) ?? render(model);
    documents.set(model, rendered);
    await respond(core, request, reply, false, async () => {
      const { chunks, digest } = await rendered;
      const servers = `{"servers":${JSON.stringify([{ url: publicPrefix(request.raw) || '/' }])},`;
      addVary(reply, 'x-forwarded-prefix');
      reply.type('application/json; charset=utf-8').header('etag', `W/"${hash('sha1', servers + digest, 'base64')}"`);
      return { answer: new Answer(reply, [Buffer.from(servers), ...chunks]), reads: undefined };
    });
    return reply;
  };
}

async function render(model: Model): Promise<Rendered> {
  const chunks: Buffer[] = [];
  const document = await run(openApiDocument(model, version));
  await run(jsonChunks(document, (text) => chunks.push(Buffer.from(chunks.length === 0 ? text.slice(1) : text))));
  return { chunks, digest: await run(contentHash(chunks)) };
}
