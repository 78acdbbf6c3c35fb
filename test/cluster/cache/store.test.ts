import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Collection } from '../../../src/cluster/cache/collection.ts';
import { packLongTexts } from '../../../src/cluster/cache/packText.ts';
import { PendingWrites } from '../../../src/cluster/cache/pendingWrites.ts';
import { share } from '../../../src/cluster/cache/share.ts';
import { namespaceTopic, Store } from '../../../src/cluster/cache/store.ts';
import { compareKeys, keyOf } from '../../../src/kube/object.ts';
import { leavesOf, objectsOf } from '../../../src/query/objectTree.ts';
import { seededRandom } from '../../support/random.ts';

const thing = (namespace, name, version = 1, tags = []) => ({
  metadata: { namespace, name, uid: `${namespace}/${name}`, resourceVersion: String(version) },
  tags,
});
const byTag = ({ tags }) => tags;
const readyStore = (failed = expect.fail) => {
  const store = new Store(failed);
  store.replace(new Collection(), '0');
  return store;
};

test.each([1, 2])('a collection and its indexes equal a plain map as it grows and shrinks (seed %i)', async (seed) => {
  const { below, pick } = seededRandom(seed);
  const collection = new Collection();
  const plain = new Map();
  const sorted = () => [...plain.values()].sort((a, b) => compareKeys(a.metadata, b.metadata));
  const same = (found, expected) =>
    expect(found.length === expected.length && found.every((each, at) => each === expected[at])).toBe(true);
  const change = (removals) => {
    const object = thing(pick(['a', 'a-b', 'b']), `n${below(1500)}`, 1, [`t${below(3)}`, `t${below(40)}`]);
    if (below(100) < removals) {
      collection.remove(object.metadata);
      plain.delete(keyOf(object.metadata));
    } else {
      collection.put(object);
      plain.set(keyOf(object.metadata), object);
    }
    if (collection.get(object.metadata) !== plain.get(keyOf(object.metadata))) expect.fail(keyOf(object.metadata));
  };
  for (const removals of [0, 10, 50, 100, 100, 100, 100, 20]) {
    const [snapshot, then] = [collection.tree, sorted()];
    // A slow index is still being built while the changes come.
    const slowByTag = (object) => (JSON.stringify(Array(removals === 10 ? 50 : 0).fill(object)) && object.tags) || [];
    const built = removals === 10 && collection.prepare(slowByTag);
    for (let step = 0; step < 4000; step++) change(removals);
    await built;
    same(collection.all(), sorted());
    same(objectsOf(snapshot), then);
    for (const index of removals === 10 ? [byTag, slowByTag] : [byTag]) {
      expect(new Set(collection.indexValues(index))).toEqual(new Set(sorted().flatMap(byTag)));
      for (const tag of ['t0', 't2', 't17'])
        same(
          collection.lookup(index, tag),
          sorted().filter(({ tags }) => tags.includes(tag)),
        );
    }
    expect(leavesOf(collection.tree).length).toBeLessThan(4 + collection.size / 16);
  }
});

test('a change replaces one leaf, however many objects there are', () => {
  const collection = new Collection();
  for (let number = 10_000; number < 30_000; number++) collection.put(thing('a', `n${number}`));
  const before = new Set(leavesOf(collection.tree));
  collection.put(thing('a', 'n20000', 2));
  expect(leavesOf(collection.tree).filter((leaf) => !before.has(leaf))).toHaveLength(1);
});

test('the events since a revision are all of them or none', () => {
  const step = fc.oneof(
    {
      weight: 8,
      arbitrary: fc.record({ name: fc.constantFrom('a', 'b'), remove: fc.boolean(), bytes: fc.nat(1_500_000) }),
    },
    fc.constantFrom('reset', 'freshness'),
  );
  const property = fc.property(fc.array(step, { maxLength: 30 }), (steps) => {
    const store = readyStore();
    const [start, heard] = [store.revision, []];
    store.listen((event) => heard.push(event));
    for (const each of steps) {
      if (typeof each === 'string') store.announce(each);
      else store[each.remove ? 'remove' : 'put'](thing('a', each.name), each.bytes);
    }
    for (let from = 0; from <= steps.length; from++) {
      const kept =
        steps.slice(from).reduce((bytes, each) => bytes + (each.bytes ?? 0), 0) <= 4 * 2 ** 20 &&
        from >= steps.lastIndexOf('reset');
      expect(store.eventsSince(start + from)).toEqual(kept ? heard.slice(from) : undefined);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a listener hears of its own topics once, and of resets, whatever other listeners and indexes throw', () => {
  const failures = [];
  const store = readyStore((error) => failures.push(error));
  store.objects.prepare(({ absent }) => absent.values);
  const heard = { some: [], none: [] };
  store.listen(() => expect.fail());
  const stop = store.listen(
    (event) => heard.some.push(event.object?.metadata.namespace ?? event.type),
    [namespaceTopic('a'), 'a/x', 'b/x'],
  );
  store.listen((event) => heard.none.push(event.type), []);
  for (const namespace of ['a', 'b', 'c']) store.put(thing(namespace, 'x'), 1);
  store.announce('reset');
  stop();
  store.put(thing('a', 'y'), 1);
  expect([heard, failures.length, store.objects.size]).toEqual([{ some: ['a', 'b', 'reset'], none: ['reset'] }, 5, 4]);
});

test('a write is pending until the watch has delivered it, in whatever order answers and events come', () => {
  const steps = fc.array(fc.constantFrom('write', 'delete', 'answer', 'event', 'relist'), { maxLength: 40 });
  const property = fc.property(steps, (steps) => {
    const store = readyStore();
    const writes = new PendingWrites(store);
    const log = [];
    let [answered, delivered] = [0, 0];
    for (const step of steps) {
      if (step === 'write' || step === 'delete')
        log.push({ step, object: thing('a', `n${log.length}`, log.length + 1) });
      if (step === 'answer' && answered < log.length) {
        const { step, object } = log[answered++];
        const { revision } = store;
        if (step === 'write') writes.stored(object);
        else writes.removed(object.metadata, object.metadata.uid);
        if (answered > delivered) expect(store.eventsSince(revision)).toEqual([{ type: 'freshness' }]);
      }
      if (step === 'event' && delivered < log.length) {
        const { step, object } = log[delivered++];
        store[step === 'write' ? 'put' : 'remove'](object, 1);
      }
      if (step === 'relist' && answered === log.length) {
        delivered = log.length;
        store.replace(new Collection(), String(delivered));
      }
      expect(writes.none).toBe(answered <= delivered);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a read waits a second at most for a write, and not at all for one that a restore has undone', async () => {
  vi.useFakeTimers();
  const store = readyStore();
  const writes = new PendingWrites(store);
  store.put(thing('a', 'x', 100), 1);
  writes.stored(thing('a', 'x', 101));
  const settled = writes.settled();
  await vi.advanceTimersByTimeAsync(1000);
  expect(await settled).toBe(false);
  store.replace(new Collection(), '50');
  expect(writes.none).toBe(true);
  vi.useRealTimers();
});

test('sharing and packing change nothing that a reader can see', () => {
  const property = fc.property(fc.jsonValue(), fc.jsonValue(), (a, b) => {
    const parsed = (value) => JSON.parse(JSON.stringify(value));
    const like = parsed({ common: a, other: a });
    const shared = share(parsed({ common: a, other: b }), like);
    expect(shared).toEqual(parsed({ common: a, other: b }));
    expect(shared.common).toBe(like.common);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });

  const fresh = () => ({ data: { wide: `日${'x'.repeat(40_000)}`, torn: `\ud800${'x'.repeat(40_000)}` } });
  const packed = fresh();
  packLongTexts(packed);
  expect(Object.getOwnPropertyDescriptor(packed.data, 'wide').value).toBeUndefined();
  expect(JSON.stringify(packed)).toBe(JSON.stringify(fresh()));
  expect(share(fresh(), packed)).toBe(packed);
});
