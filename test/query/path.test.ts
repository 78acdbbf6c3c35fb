import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildModel } from '../../src/model/model.ts';
import { Selection } from '../../src/model/selection.ts';
import { BUILT_IN_PLUGINS } from '../../src/plugins/index.ts';
import { parsePath, resolvePath } from '../../src/query/path.ts';
import { floods, fuzz, takes, textOf } from '../support/fuzz.ts';

const { shape } = (await buildModel({ definitions: BUILT_IN_PLUGINS, sources: [], writable: new Selection([]) })).named(
  'nodes',
);
const resolve = (text, mode) => resolvePath('path', text, shape, mode).path;

test.each([
  ['status.images[0].names', ['status', 'images', 0, 'names']],
  ['.status.images.10', ['status', 'images', 10]],
  ['metadata.labels["a.io/b"]', ['metadata', 'labels', 'a.io/b']],
  ["metadata['labels'].a\\.io/b", ['metadata', 'labels', 'a.io/b']],
  ['status.capacity.nvidia.com/gpu', ['status', 'capacity', 'nvidia.com/gpu']],
  ['metadata.labels.__proto__', ['metadata', 'labels', '__proto__']],
])('%s', (text, path) => {
  expect(resolve(text)).toEqual(path);
});

test.each([
  ['status..images', 'is not a path such as'],
  ['status.images[-1]', 'is not a path such as'],
  ['status.images[0', 'is not a path such as'],
  ['status.images.names', 'status.images is a list'],
  ['status.constructor', 'there is no "constructor"'],
  ['metadata.name.length', 'there is no "length"'],
])('%s is refused', (text, message) => {
  expect(() => resolve(text)).toThrow(message);
});

test('any key can be written in a path', () => {
  const written = (step) => (typeof step === 'number' ? `[${step}]` : `.${step.replace(/[.[\]\\]/g, '\\$&')}`);
  const steps = fc.array(fc.oneof(fc.nat(99), textOf([...'a1.[]\\"\'\n']).filter(Boolean)), { maxLength: 5 });
  const property = fc.property(
    steps,
    (path) => void expect(parsePath('path', path.map(written).join(''))).toEqual(path),
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each(['strict', 'lenient', 'across lists'])('any text is a path or is clearly refused (%s)', (mode) => {
  const pieces = ['status', '.images', '.names', 'metadata.labels', '[0]', '["a"]', ...'.[]\\"\'1'];
  expect(fuzz('path', textOf(pieces), (text) => resolve(text, mode))).toBeGreaterThan(0.05);
  expect(floods(['a.', '[', '\\']).filter((text) => takes('path', () => resolve(text, mode)))).toEqual([]);
});
