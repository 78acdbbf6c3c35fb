import type { KindDefinition } from '../../model/kind.ts';
import { declares } from '../../model/shape.ts';
import { failsWithout, firstOf, needs, rule } from '../ruleKit.ts';

const GROUPS = /^(serving|eventing|messaging|sources|flows)\.knative\.dev$/;

export const KNATIVE_HEALTH: KindDefinition[] = [
  // Knative keeps Ready at Unknown while it works, and sets it to False for a failure.
  rule(
    ({ group, shape }) => GROUPS.test(group) && (shape.open || declares(shape, ['status'])),
    firstOf(failsWithout('Ready'), needs('Ready')),
  ),
];
