import { answer, operation, type Paths } from '../../api/rest/openapi/document.ts';
import { queryParameters } from '../../api/rest/openapi/parameters.ts';
import { arrayOf, record, refTo } from '../../api/rest/openapi/schemas.ts';

const RUN = refTo('kubegate.Run');

export function gitJobPaths(): Paths {
  const gitJob = '/v1/namespaces/{namespace}/gitjobs/{name}';
  const key = {
    name: 'Idempotency-Key',
    in: 'header',
    schema: { type: 'string' },
    description: 'A repeat with the same key gives the same run.',
  };
  const log = { description: 'The log.', content: { 'text/plain': { schema: { type: 'string' } } } };
  return {
    [`${gitJob}/trigger`]: {
      post: operation('triggerGitJob', [...queryParameters('cluster', 'wait'), key], {
        200: answer('With wait: the run, which succeeded.', RUN),
        202: answer('The run. Location is its URL.', RUN),
      }),
    },
    [`${gitJob}/runs`]: {
      get: operation('listGitJobRuns', queryParameters('cluster'), {
        200: answer('The known runs, newest first.', record({ items: arrayOf(RUN) })),
      }),
    },
    [`${gitJob}/runs/{id}`]: {
      get: operation('getGitJobRun', queryParameters('cluster', 'wait'), { 200: answer('The run.', RUN) }),
    },
    [`${gitJob}/runs/{id}/logs`]: {
      get: operation('getGitJobRunLogs', queryParameters('cluster', 'follow', 'container', 'tailLines'), { 200: log }),
    },
  };
}
