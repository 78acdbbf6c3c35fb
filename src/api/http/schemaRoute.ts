import type { FastifyReply, FastifyRequest } from 'fastify';
import { selectKinds } from '../../engine/reads/listedKinds.ts';
import { Answer, contentHash } from '../answers/answer.ts';
import type { Core } from '../core.ts';
import { cutDownSdl } from '../graphql/schema/cutDown.ts';
import { Parameters, type Query } from '../rest/parameters.ts';
import { respond } from './delivery.ts';
import { withExecution } from './origin.ts';

/** `GET /schema.graphql`. Like introspection, it is for any caller who is signed in. */
export function schemaRoute(core: Core): (request: FastifyRequest, reply: FastifyReply) => Promise<FastifyReply> {
  return async (request, reply) => {
    const parameters = new Parameters(request.query as Query, ['resources', 'descriptions']);
    const [resources, descriptions = true] = [parameters.list('resources'), parameters.boolean('descriptions')];
    await respond(core, request, reply, true, (share) =>
      withExecution(core, request, reply, async ({ execution, schema, incomplete }) => {
        if (incomplete) throw incomplete;
        share();
        const { model, account, reads } = execution;
        const selected = resources && selectKinds(execution, resources);
        const kinds = selected ? [...selected.named, ...selected.optional] : model.kinds;
        const chunks = await account.run(cutDownSdl({ model, schema }, { kinds, descriptions }, account));
        reply.type('text/plain; charset=utf-8').header('cache-control', 'private, no-cache');
        reply.header('etag', `W/"${await account.run(contentHash(chunks))}"`);
        return { answer: new Answer(reply, chunks), reads };
      }),
    );
    return reply;
  };
}
