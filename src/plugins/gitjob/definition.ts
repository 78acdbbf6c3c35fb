import { JOBS, type Job } from '../../kube/builtins.ts';
import { isJsonObject, resourceName } from '../../kube/object.ts';
import { ownedRelation } from '../../model/indexes.ts';
import { inDefaultSet, type KindDefinition } from '../../model/kind.ts';
import { RUN_PHASE } from '../../model/runPhase.ts';
import { GIT_REPOS } from '../fleet/types.ts';
import { STATE_ANNOTATIONS } from './annotations.ts';
import { isPaused } from './controls.ts';
import { GITJOB_SCHEMA, LEGACY_FIELDS } from './crd.ts';
import { healthOf } from './health.ts';
import { maskPassword } from './repoUrl.ts';
import { defaultSpec, displacedFields, writeProblems } from './rules.ts';
import { currentAttempt } from './runs/attempts.ts';
import { stateOf } from './runs/phase.ts';
import { GITJOBS, type GitJob } from './types.ts';

export const JOBS_OF_GITJOB = ownedRelation('jobs', 'The Jobs that this GitJob owns.', JOBS);

export const GITJOB: KindDefinition<GitJob> = {
  ...inDefaultSet({ ...GITJOBS, eager: true, schemas: [GITJOB_SCHEMA, LEGACY_FIELDS] }),
  replacesPrinterColumns: true,
  writable: true,
  many: [JOBS_OF_GITJOB],
  columns: [
    { name: 'repo', type: 'String', value: ({ spec }) => spec?.git?.repo && maskPassword(spec.git.repo) },
    { name: 'branch', type: 'String', value: ({ spec }) => spec?.git?.branch },
    { name: 'revision', type: 'String', value: ({ spec }) => spec?.git?.revision },
    { name: 'commit', type: 'String', value: ({ status }) => status?.commit },
    {
      name: 'jobStatus',
      type: 'String',
      description: 'As stored: Current means running or succeeded, and a trigger does not reset it. See runPhase.',
      value: ({ status }) => status?.jobStatus,
    },
    {
      name: 'runPhase',
      type: RUN_PHASE,
      description: "The current run's phase. It needs the right to list Jobs.",
      from: JOBS_OF_GITJOB,
      value: (gitJob, jobs) => stateOf(gitJob, currentAttempt(gitJob, jobs as Job[])).phase,
    },
    {
      name: 'finishedAt',
      type: 'DateTime',
      description: 'When the current run ended. It needs the right to list Jobs.',
      from: JOBS_OF_GITJOB,
      value: (gitJob, jobs) => stateOf(gitJob, currentAttempt(gitJob, jobs as Job[])).finishedAt,
    },
    {
      name: 'paused',
      type: 'Boolean',
      description: 'Whether the annotation kubegate.dev/paused keeps new commits from starting runs.',
      value: isPaused,
    },
  ],
  health: healthOf,
  installHint: (clusterHas) =>
    `Run "kubegate controller --install-crd" to install and run GitJobs${
      clusterHas(GIT_REPOS) ? `, or serve Fleet's own kind with "--resources ${resourceName(GIT_REPOS)}"` : ''
    }.`,
  prepare({ spec }) {
    if (isJsonObject(spec)) defaultSpec(spec);
  },
  check: writeProblems,
  displaces: displacedFields,
  stateAnnotations: STATE_ANNOTATIONS,
};
