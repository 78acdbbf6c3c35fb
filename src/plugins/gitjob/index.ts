import type { Plugin } from '../../api/plugin.ts';
import { GITJOB } from './definition.ts';
import { GITJOB_GRAPHQL } from './graphql.ts';
import { GITJOB_RUN_SCHEMA, gitJobPaths } from './openApi.ts';
import { GITJOB_ROUTES } from './routes.ts';
import { GITJOB_RUNNER, GITJOB_TRIGGER } from './runs/runner.ts';
import { FOREIGN_JOBS } from './runs/state.ts';
import type { GitJob } from './types.ts';

export const GITJOB_PLUGIN: Plugin<GitJob> = {
  ...GITJOB,
  graphql: GITJOB_GRAPHQL,
  rest: { routes: GITJOB_ROUTES, paths: gitJobPaths, run: GITJOB_RUN_SCHEMA },
  runner: GITJOB_RUNNER,
  procedures: { trigger: GITJOB_TRIGGER },
  state: FOREIGN_JOBS,
};
