import { expect, test } from 'vitest';
import { getById } from '../../../src/engine/reads/get.ts';
import { idOf, parseId } from '../../../src/engine/reads/objectId.ts';
import { CLUSTER } from '../../../src/kube/object.ts';
import { memoryEngine, modelWithTag } from '../../support/memoryEngine.ts';

const model = await modelWithTag('team');
const aPod = (namespace, uid) => ({ apiVersion: 'v1', kind: 'Pod', metadata: { namespace, name: uid, uid } });

function populated(limits = {}) {
  const engine = memoryEngine(['east', 'west'], model, limits);
  engine.put('east', 'pods', aPod('a', 'mine'));
  engine.put('east', 'pods', aPod('b', 'theirs'));
  engine.put('west', 'pods', aPod('c', 'mine'));
  return engine;
}

/** For each id in turn, in one execution: the namespace of its pod, null, or the code of the error. */
async function outcomes(execution, ids) {
  const results = [];
  for (const id of ids) {
    const got = getById(execution, model.named('pods'), id);
    results.push(await got.then((pod) => pod?.metadata.namespace ?? null).catch(({ code }) => code));
  }
  return results;
}

test.each([
  [
    ['east/pods/', 'west/pods/'],
    ['a', 'b', null, 'c'],
  ],
  [['east/pods/a'], ['a', 'FORBIDDEN', 'FORBIDDEN', 'FORBIDDEN']],
])('with the rights %j, ids give %j', async (rights, expected) => {
  const engine = populated();
  const execution = engine.execution(engine.caller('someone', rights));
  expect(await outcomes(execution, ['mine', 'theirs', 'none', 'west/mine'])).toEqual(expected);
});

test.each(['theirs', 'none'])('the limit on reviews does not tell whether "%s" exists', async (id) => {
  const engine = populated({ maxNameReviews: 1 });
  const execution = engine.execution(engine.caller('someone', ['east/pods/a']));
  expect(await outcomes(execution, [id, 'another', 'mine'])).toEqual(['FORBIDDEN', 'LIMIT_EXCEEDED', 'a']);
});

test('that there is no such object holds only until there is one', async () => {
  const engine = populated();
  const execution = engine.execution(engine.caller('admin', ['east/pods/']));
  await outcomes(execution, ['later']);
  engine.put('east', 'pods', aPod('a', 'other'));
  expect(execution.reads.current).toBe(true);
  engine.put('east', 'pods', aPod('a', 'later'));
  expect(execution.reads.current).toBe(false);
});

test('an id gives its cluster back, whatever slashes the name has, and whether or not there are uids', () => {
  const clusters = ['home', 'arn:cluster', 'arn:cluster/prod'];
  for (const cluster of clusters) {
    for (const uid of ['1-2', undefined]) {
      const object = { apiVersion: 'acme.io/v1', kind: 'Meter', metadata: { name: 'a', uid }, [CLUSTER]: cluster };
      expect(parseId(idOf(object, 'home'), 'Meter', clusters)).toEqual({
        cluster: cluster === 'home' ? undefined : cluster,
        uid: uid ?? 'acme.io/v1/Meter/a',
      });
    }
  }
  expect(parseId('retired/1-2', 'Meter', clusters).cluster).toBe('retired');
});
