import type { KindDefinition } from '../../model/kind.ts';
import { byPhase, kindsOf, rule } from '../ruleKit.ts';

export const FLAGGER_HEALTH: KindDefinition[] = [
  rule(
    kindsOf('flagger.app', 'Canary'),
    byPhase({ READY: ['Initialized', 'Succeeded'], FAILED: ['Failed'], SUSPENDED: ['Waiting', 'WaitingPromotion'] }),
  ),
];
