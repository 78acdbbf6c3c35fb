import { CRON_JOBS, type CronJob, JOBS } from '../../kube/builtins.ts';
import { ownedRelation } from '../../model/indexes.ts';
import type { KindDefinition } from '../../model/kind.ts';
import { AGE, count, text } from '../core/tableColumns.ts';
import { jobSpecColumns } from './jobSpecColumns.ts';

export const CRON_JOB: KindDefinition<CronJob> = {
  ...CRON_JOBS,
  columns: [
    text('schedule', "kubectl's SCHEDULE.", ({ spec }) => spec?.schedule),
    text('timezone', "kubectl's TIMEZONE.", ({ spec }) => spec?.timeZone),
    {
      name: 'suspend',
      type: 'Boolean',
      description: "kubectl's SUSPEND.",
      value: ({ spec }) => spec?.suspend ?? false,
    },
    count('active', 'How many of its Jobs are running.', ({ status }) => status?.active?.length),
    {
      name: 'lastSchedule',
      type: 'DateTime',
      description: 'When it last started a Job on schedule.',
      value: ({ status }) => status?.lastScheduleTime,
    },
    AGE,
    ...jobSpecColumns<CronJob>(({ spec }) => spec?.jobTemplate.spec),
  ],
  many: [ownedRelation('jobs', 'The Jobs that it owns.', JOBS)],
};
