import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildSchema } from '../../src/api/graphql/schema/buildSchema.ts';
import { printSdl } from '../../src/api/graphql/schema/print.ts';
import { expectCommittedSchemaIn } from '../support/committedSchema.ts';
import { CLASHING, crdsFrom, UNRELATED } from '../support/crdArbitraries.ts';
import { derive, expectNothingLost, modelOf, sourceOf } from '../support/derived.ts';

const check = (numRuns, arbitrary, holds) =>
  fc.assert(fc.asyncProperty(arbitrary, holds), { seed: 4, numRuns, endOnFailure: true });

const sourcesOf = (crds) => crds.map(({ crd }) => sourceOf(crd));

test('any CRDs give a valid schema that holds the committed one and loses nothing', () =>
  check(15, crdsFrom(CLASHING), async (crds) => {
    const derived = await derive(sourcesOf(crds));
    expectCommittedSchemaIn(derived.schema);
    for (const { object } of crds) await expectNothingLost(derived, object);
    const fields = derived.model.kinds.flatMap(({ getField, listField, watchField }) => [
      getField,
      listField,
      watchField,
    ]);
    expect(new Set(fields).size).toBe(fields.length);
    for (const { listField, columns } of derived.model.kinds) {
      const names = columns.map(({ name }) => name);
      const { groupBy } = derived.schema.getQueryType().getFields()[listField].type.getFields();
      expect(groupBy.args[0].type.getValues().map(({ value }) => value)).toEqual(names);
    }
  }));

test('the order of CRDs, versions and properties changes no byte', () =>
  check(4, crdsFrom(CLASHING), async (crds) => {
    const print = async (all) => printSdl(await buildSchema(await modelOf(sourcesOf(all))));
    expect(await print(reversed(crds))).toBe(await print(crds));
  }));

/** Printer columns keep their order: it is the CRD's own, and decides which of two gives way. */
function reversed(value, key) {
  if (typeof value !== 'object' || value === null || key === 'additionalPrinterColumns') return value;
  if (Array.isArray(value)) return value.map((item) => reversed(item)).reverse();
  return Object.fromEntries(
    Object.entries(value)
      .map(([name, each]) => [name, reversed(each, name)])
      .reverse(),
  );
}

/** Every name that a kind has in the schema. */
function namesOf({ typeName, getField, listField, watchField, shape, columns, properties }) {
  const within = (each) =>
    each.form === 'object'
      ? [each.name, ...[...each.fields.values()].flatMap((field) => [field.name, ...within(field.shape)])]
      : each.form === 'scalar'
        ? []
        : within(each.items ?? each.values);
  return [
    typeName,
    getField,
    listField,
    watchField,
    ...[...columns, ...properties].map(({ name }) => name),
    ...within(shape),
  ];
}

async function aloneAndTogether(crds, compare) {
  const together = await modelOf(sourcesOf(crds));
  for (const each of crds) {
    const alone = await modelOf(sourcesOf([each]));
    compare(alone.kindOf(each.object), together.kindOf(each.object));
  }
}

test("a kind's names do not depend on what else is installed", () =>
  check(5, crdsFrom(UNRELATED), (crds) =>
    aloneAndTogether(crds, (alone, together) => expect(namesOf(together)).toEqual(namesOf(alone))),
  ));

test('where two kinds want the very same name, the one that gives way says so', () =>
  check(5, crdsFrom(CLASHING), (crds) =>
    aloneAndTogether(crds, (alone, together) => {
      const renamed = namesOf(together).join() !== namesOf(alone).join();
      expect(together.warnings.join() !== alone.warnings.join()).toBe(renamed);
    }),
  ));
