import { expect, test } from 'vitest';
import { gitJobs, namesIn, nodes, objectsOf, queryOf } from '../support/pureList.ts';
import { seededRandom } from '../support/random.ts';

const node = (ready, labels) => ({ metadata: { labels }, status: { conditions: [{ type: 'Ready', status: ready }] } });
const NODES = objectsOf({
  one: node('False', { 'topology.kubernetes.io/zone': 'eu-west-1a', team: 'Payments' }),
  three: node('True', { 'topology.kubernetes.io/zone': 'eu-west-1b', 'node-role.kubernetes.io/gpu': '' }),
  two: { ...node('False', {}), spec: { podCIDR: '10.9.0.0/24' } },
});

test.each([
  ['notready', ['one', 'two']],
  ['NOTREADY  eu-West', ['one']],
  ['\teu-west\u00a0gpu\r\n', ['three']],
  ['payments', ['one']],
  ['team=pay', ['one']],
  ['thr', ['three']],
  ['', ['one', 'three', 'two']],
  [' ', ['one', 'three', 'two']],
  ['.*', []],
  // Not a column.
  ['10.9.0.0', []],
])('search %j', (search, names) => {
  expect(namesIn(nodes, NODES, { search })).toEqual(names);
});

test('case does not count in any alphabet, nor how an accent is encoded', () => {
  const repos = ['https://git.example.com/AcmeCorp/Payments-API.git', 'ssh://host/Café-ΟΔΟΣΑ'];
  const all = objectsOf(Object.fromEntries(repos.map((repo, index) => [`n${index}`, { spec: { git: { repo } } }])));
  const found = ['payments-api', 'cafe\u0301', 'οδος'].map((search) => namesIn(gitJobs, all, { search }));
  expect(found).toEqual([['n0'], ['n1'], ['n1']]);
});

test('an object is found by its own text, whatever it has in common with the one before', () => {
  const { pick } = seededRandom(1);
  const drawn = Array.from({ length: 300 }, () => [pick(['True', 'True', 'False']), pick(['red', 'red', 'blue', ''])]);
  const all = objectsOf(
    Object.fromEntries(drawn.map(([ready, team], at) => [`n${1000 + at}`, node(ready, team ? { team } : undefined)])),
  );
  const namesWhere = (holds) => all.filter((_, at) => holds(...drawn[at])).map(({ metadata }) => metadata.name);
  expect(namesIn(nodes, all, { search: 'team=red' })).toEqual(namesWhere((_, team) => team === 'red'));
  expect(namesIn(nodes, all, { search: 'notready blue' })).toEqual(
    namesWhere((ready, team) => ready === 'False' && team === 'blue'),
  );
});

test('a search reads no other kind', () => {
  expect(queryOf(gitJobs, { search: 'failed' }).columns.filter(({ from }) => from)).toEqual([]);
});

test('searches that mean the same have one key, and others do not', () => {
  const key = (search) => queryOf(nodes, { search }).filterKey;
  expect(key('a B a')).toBe(key(' b A'));
  expect(new Set(['', 'a', 'a b', 'ab', 'a,b'].map(key)).size).toBe(5);
});

test('a search that is too long is refused', () => {
  expect(() => queryOf(nodes, { search: 'a'.repeat(3e6) })).toThrow('search: has more than 1024 characters');
  expect(() => queryOf(nodes, { search: [...Array(33).keys()].join(' ') })).toThrow('search: has more than 32 words');
});

test('a search inside where can be an alternative, or be negated', () => {
  const found = (where) => namesIn(nodes, NODES, { where });
  expect(found({ or: [{ _search: 'PAYMENTS notready' }, { ready: { eq: true } }] })).toEqual(['one', 'three']);
  expect(found({ not: { _search: 'eu-west' } })).toEqual(['two']);
  expect(found({ _search: ' ' })).toHaveLength(3);
  expect(() => found({ _search: 'a'.repeat(3e6) })).toThrow('where._search: has more than 1024 characters');
  expect(() => found({ or: Array(5000).fill({ _search: 'a' }) })).toThrow('conditions');
});
