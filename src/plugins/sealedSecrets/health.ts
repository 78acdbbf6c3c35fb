import type { KindDefinition } from '../../model/kind.ts';
import { failsWithout, firstOf, kindsOf, needs, rule } from '../ruleKit.ts';

export const SEALED_SECRETS_HEALTH: KindDefinition[] = [
  rule(kindsOf('bitnami.com', 'SealedSecret'), firstOf(failsWithout('Synced'), needs('Synced'))),
];
