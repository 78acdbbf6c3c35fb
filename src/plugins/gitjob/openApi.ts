import type { RestExtension } from '../../api/plugin.ts';
import { actionOperation } from '../../api/rest/openapi/actionPaths.ts';
import { runPaths } from '../../api/rest/openapi/kindPaths.ts';
import { answer, operation, type Paths, requestBody } from '../../api/rest/openapi/operation.ts';
import { RUN_MEMBERS } from '../../api/rest/openapi/ownSchemas.ts';
import { queryParameters } from '../../api/rest/openapi/parameters.ts';
import {
  arrayOf,
  BOOLEAN,
  INTEGER,
  orNull,
  record,
  refTo,
  TEXT,
  TEXT_OR_NULL,
} from '../../api/rest/openapi/schemas.ts';
import { GITJOB_TRIGGER } from './runs/runner.ts';
import { RUN_CAUSES } from './types.ts';

/** Generated clients know a GitJob's run by this name. */
export const GITJOB_RUN_SCHEMA = {
  name: 'kubegate.Run',
  schema: record({
    ...RUN_MEMBERS,
    generation: INTEGER,
    commit: TEXT_OR_NULL,
    startedAt: TEXT_OR_NULL,
    finishedAt: TEXT_OR_NULL,
    jobName: TEXT_OR_NULL,
    cancelled: BOOLEAN,
    cause: orNull({ ...TEXT, enum: RUN_CAUSES }),
    triggeredBy: TEXT_OR_NULL,
  }),
} satisfies RestExtension['run'];

const RUN = refTo(GITJOB_RUN_SCHEMA.name);

const PARAMETERS = {
  type: 'object',
  description: 'For this run alone. They are stored on the GitJob, so they are not for secrets.',
  properties: {
    revision: { ...TEXT, description: 'A branch, a tag or a commit.' },
    env: { type: 'object', additionalProperties: TEXT, description: "Variables for the jobSpec's containers." },
  },
};

export function gitJobPaths(): Paths {
  const gitJob = '/v1/namespaces/{namespace}/gitjobs/{name}';
  return {
    [`${gitJob}/trigger`]: {
      post: {
        ...actionOperation('triggerGitJob', GITJOB_TRIGGER, RUN),
        requestBody: requestBody({ 'application/json': PARAMETERS }, false),
      },
    },
    [`${gitJob}/runs`]: {
      get: operation('listGitJobRuns', queryParameters('cluster'), {
        200: answer('The known runs, newest first.', record({ items: arrayOf(RUN) })),
      }),
    },
    ...runPaths('getGitJobRun', gitJob, RUN),
    [`${gitJob}/runs/{id}/cancel`]: {
      post: operation('cancelGitJobRun', queryParameters('cluster'), {
        200: answer('The run, which has ended. One that had finished before is left as it is.', RUN),
        202: answer('The run. The controller has been asked, and has not stopped it yet.', RUN),
      }),
    },
  };
}
