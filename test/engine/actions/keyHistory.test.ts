import { expect, test } from 'vitest';
import { findKeyed, KEYS_ANNOTATION, withKeyed } from '../../../src/engine/actions/keyHistory.ts';
import { hashKey } from '../../../src/engine/writes/creationKey.ts';

const entry = (build, token = '2030-01-01T00:00:00.000Z') => ({
  key: hashKey(`build-${build}`),
  run: { generation: 1000 + build, fields: [['template', 'abcdefgh']], token },
});
const holding = (text, uid = 'u') => ({ metadata: { uid, annotations: { [KEYS_ANNOTATION]: text } } });
const stored = (entries, version = 1) => JSON.stringify({ version, uid: 'u', entries });
const known = (object, builds) => builds.filter((build) => findKeyed(object, entry(build).key));
const upTo = (count) => Array.from({ length: count }, (_, build) => build);
const after = (entries) =>
  entries.reduce((object, each) => holding(withKeyed(object, each)[KEYS_ANNOTATION]), holding(undefined));
const bytesOf = ({ metadata }) => Buffer.byteLength(metadata.annotations[KEYS_ANNOTATION]);

test('the last 200 keys are remembered, in under 40 KiB even with the longest name of a Job', () => {
  const object = after(upTo(203).map((build) => entry(build, 'j'.repeat(63))));
  expect(known(object, upTo(203))).toEqual(upTo(203).slice(3));
  expect(bytesOf(object)).toBeLessThan(40 * 1024);
});

test("a plug-in's long tokens cost the oldest keys, so that the annotation stays writable", () => {
  const object = after(upTo(100).map((build) => entry(build, 'é'.repeat(2000))));
  expect(known(object, upTo(100))).toEqual(upTo(100).slice(-15));
  expect(bytesOf(object)).toBeLessThan(65 * 1024);
});

test('storing a key again replaces its entry', () => {
  const object = after([{ ...entry(0), pending: true }, entry(1), entry(0)]);
  expect(object).toEqual(holding(stored([entry(1), entry(0)])));
});

test.for([[null], ['text'], [{ key: 7 }], [{ ...entry(1), run: { generation: 'one' } }]])(
  'the damaged entry %j costs only itself',
  ([damaged]) => {
    const object = holding(stored([entry(0), damaged, entry(2)]));
    expect(known(object, upTo(3))).toEqual([0, 2]);
    expect(withKeyed(object, entry(3))).toEqual({ [KEYS_ANNOTATION]: stored([entry(0), entry(2), entry(3)]) });
  },
);

test.for([
  ['is not JSON', holding('{')],
  ['is of another version', holding(stored([entry(0)], 2))],
  ['was copied from another object', holding(stored([entry(0)]), 'other')],
])('an annotation that %s counts as empty', ([, object]) => {
  expect(known(object, [0])).toEqual([]);
});
