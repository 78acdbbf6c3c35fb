/** The health of the kinds of Argo CD, Rollouts, Workflows and Events, which share one API group. */
import type { KindDefinition } from '../../model/kind.ts';
import {
  byPhase,
  conditionWith,
  configuration,
  failsWithout,
  failure,
  firstOf,
  kindsOf,
  rule,
  summedUpBy,
} from '../ruleKit.ts';
import { runsOnce } from '../undatedStatus.ts';
import { APPLICATION } from './application.ts';
import { ROLLOUT } from './rollout.ts';

const GROUP = 'argoproj.io';

export const ARGO_HEALTH: KindDefinition[] = [
  APPLICATION,
  rule(kindsOf(GROUP, 'ApplicationSet'), firstOf(failsWithout('ResourcesUpToDate'), summedUpBy('ResourcesUpToDate'))),
  configuration(kindsOf(GROUP, 'AppProject')),
  ROLLOUT,
  // An inconclusive analysis leaves the decision to a person.
  rule(
    kindsOf(GROUP, 'AnalysisRun', 'Experiment'),
    byPhase({ READY: ['Successful'], FAILED: ['Failed', 'Error'], UNKNOWN: ['Inconclusive'] }),
    runsOnce('terminate'),
  ),
  rule(
    kindsOf(GROUP, 'Workflow'),
    byPhase({ READY: ['Succeeded'], FAILED: ['Failed', 'Error'] }),
    runsOnce('suspend', 'shutdown'),
  ),
  configuration(kindsOf(GROUP, 'CronWorkflow'), (cron) =>
    failure(cron, conditionWith(cron, 'True', 'SpecError', 'SubmissionError')),
  ),
  rule(
    kindsOf(GROUP, 'EventBus', 'EventSource', 'Sensor'),
    firstOf(
      failsWithout('Configured', 'SourcesProvided', 'DependenciesProvided', 'TriggersProvided', 'Deployed'),
      summedUpBy('Deployed'),
    ),
  ),
];
