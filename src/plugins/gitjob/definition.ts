import { JOBS, type Job } from '../../builtins.ts';
import { byOwner } from '../../model/indexes.ts';
import { inDefaultSet, type KindDefinition, type ManyRelation } from '../../model/kind.ts';
import { RUN_PHASE } from '../../model/runPhase.ts';
import { isJsonObject, resourceName } from '../../object.ts';
import { GITJOB_SCHEMA, LEGACY_FIELDS } from './crd.ts';
import { GITREPOS } from './fleet.ts';
import { defaultSpec, specProblems } from './rules.ts';
import { currentAttempt } from './runs/attempts.ts';
import { stateOf } from './runs/run.ts';
import { GITJOBS, type GitJob } from './types.ts';

export const JOBS_OF_GITJOB: ManyRelation<GitJob> = {
  name: 'jobs',
  description: 'The Jobs that this GitJob owns.',
  target: JOBS,
  index: byOwner,
  values: ({ metadata }) => [metadata.uid],
};

export const GITJOB: KindDefinition<GitJob> = {
  ...inDefaultSet({ ...GITJOBS, eager: true, schemas: [GITJOB_SCHEMA, LEGACY_FIELDS] }),
  replacesPrinterColumns: true,
  writable: true,
  many: [JOBS_OF_GITJOB],
  columns: [
    { name: 'repo', type: 'String', value: ({ spec }) => spec?.git?.repo },
    { name: 'branch', type: 'String', value: ({ spec }) => spec?.git?.branch },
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
  ],
  installHint: (clusterHas) =>
    `Run "kubegate controller --install-crd" to install and run GitJobs${
      clusterHas(GITREPOS) ? `, or serve Fleet's own kind with "--resources ${resourceName(GITREPOS)}"` : ''
    }.`,
  prepare({ spec }) {
    if (isJsonObject(spec)) defaultSpec(spec);
  },
  // A manifest always has a kind. A patch that leaves the spec alone is not held to account for it.
  check: (result, written) => ('spec' in written || 'kind' in written ? specProblems(result.spec) : []),
};
