/** Health as a served kind has it: with the rules of its definitions, and what its schema says of its status. */
import type { KubeObject } from '../kube/object.ts';
import { assessHealth, HEALTH_VALUES, type HealthReport } from './health.ts';
import type { Column, Kind, KindDefinition } from './kind.ts';
import { declares, shapeAt } from './shape.ts';

type Described = Pick<Kind, 'shape' | 'source'> & { definitions: readonly KindDefinition[] };

/** The last definition that has an answer for the object decides. */
export function healthOf({ shape, definitions, source }: Described, object: KubeObject): HealthReport {
  const rule = (): HealthReport | undefined =>
    definitions.reduceRight<HealthReport | undefined>((report, each) => report ?? each.health?.(object), undefined);
  const expectsStatus =
    !source?.builtIn &&
    (declares(shape, ['status', 'conditions']) || declares(shape, ['status', 'observedGeneration']));
  return assessHealth(object, rule, expectsStatus);
}

export function healthColumns(kind: Described): Column[] {
  return [
    {
      name: '_health',
      type: { name: 'Health', values: HEALTH_VALUES },
      description: 'Whether it has become what its spec asks for, by the rules of kstatus.',
      value: (object) => healthOf(kind, object).health,
    },
    {
      name: '_healthMessage',
      type: 'String',
      description: 'Why it is not READY, or what is worth knowing although it is.',
      value: (object) => healthOf(kind, object).message,
    },
  ];
}

/**
 * Whether a kind's status can say which generation it is about. A status whose schema allows anything can. So can a
 * kind with no schema at all, if it has the status subresource.
 */
export function statusReporting({
  shape,
  source,
}: Described): 'none' | 'built in' | 'with generation' | 'without generation' {
  if (!declares(shape, ['status']) && !(shape.open && source?.hasStatus)) return 'none';
  if (source?.builtIn) return 'built in';
  const places = [['observedGeneration'], ['conditions', 0, 'observedGeneration']];
  return places.some((place) => shapeAt(shape, ['status', ...place])) ? 'with generation' : 'without generation';
}
