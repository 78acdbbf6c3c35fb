import { expect, test } from 'vitest';
import { buildModel } from '../../src/model/model.ts';
import { Selection } from '../../src/model/selection.ts';
import { BUILT_IN_PLUGINS } from '../../src/plugins/index.ts';
import { compileFieldSelector, parseFieldSelector } from '../../src/query/fieldSelector.ts';
import { passes } from '../../src/query/filter.ts';
import { MAX_SELECTOR_LENGTH } from '../../src/query/filterSize.ts';
import { parseLabelSelector } from '../../src/query/labelSelector.ts';
import { floods, fuzz, takes, textOf } from '../support/fuzz.ts';
import { readers } from '../support/pureList.ts';

const pods = (await buildModel({ definitions: BUILT_IN_PLUGINS, sources: [], writable: new Selection([]) })).named(
  'pods',
);
const pod = { metadata: { name: 'a', labels: { a: '1' } }, spec: { containers: [{ name: 'main' }] } };

const byLabel = (selector, object = pod) => passes({ all: parseLabelSelector(selector) }, object, readers);
const byField = (selector, object = pod) =>
  passes({ all: compileFieldSelector(parseFieldSelector(selector), pods) }, object, readers);

test('any label selector is answered or clearly refused', () => {
  expect(fuzz('labelSelector', textOf(['a', '1', ' in ', ' notin (', ...'=!(),<> /.\0']), byLabel)).toBeGreaterThan(
    0.1,
  );
});

test('any field selector is answered or clearly refused', () => {
  const pieces = ['metadata.labels.', 'metadata.name=', 'spec.containers', '[0]', '.name', 'spec.host', ...'=!,\\."[]'];
  expect(fuzz('fieldSelector', textOf(pieces), byField)).toBeGreaterThan(0.1);
});

test('so is one as long as a selector can be', () => {
  const length = MAX_SELECTOR_LENGTH;
  const labels = [
    ...floods(['a', '(', ' ', 'a.', '/'], length),
    `a>${'1'.repeat(length)}`,
    `a in (${'b,'.repeat(1e5)}1)`,
  ];
  expect(labels.filter((selector) => takes('labelSelector', () => byLabel(selector)))).toHaveLength(2);
  const fields = [
    ...floods(['a', '\\', ',', '!'], length),
    `metadata.name=${'\\,'.repeat(length / 2)}`,
    `metadata.name=${'a'.repeat(length)}`,
  ];
  expect(fields.filter((selector) => takes('fieldSelector', () => byField(selector)))).toHaveLength(3);
});

test('keys that objects inherit are just text', () => {
  const labelled = JSON.parse('{"metadata":{"labels":{"constructor":"x"},"annotations":{"__proto__":"y"}}}');
  expect([byLabel('constructor'), byLabel('!toString'), byLabel('constructor=x', labelled)]).toEqual([
    false,
    true,
    true,
  ]);
  expect([byField('metadata.annotations.__proto__=y'), byField('metadata.annotations.__proto__=y', labelled)]).toEqual([
    false,
    true,
  ]);
  for (const field of ['constructor', '__proto__', 'spec.toString'])
    expect(() => byField(`${field}=x`)).toThrow('is not a path');
});
