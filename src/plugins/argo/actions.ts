import type { KindDefinition } from '../../model/kind.ts';
import { kindsOf } from '../ruleKit.ts';
import { SYNC } from './applicationSync.ts';
import { ABORT, PROMOTE, RESTART } from './rolloutActions.ts';

export const ARGO_ACTIONS: KindDefinition[] = [
  { appliesTo: kindsOf('argoproj.io', 'Application'), trigger: SYNC },
  { appliesTo: kindsOf('argoproj.io', 'Rollout'), actions: { trigger: RESTART, promote: PROMOTE, abort: ABORT } },
];
