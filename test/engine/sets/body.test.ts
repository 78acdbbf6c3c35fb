import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { readSet } from '../../../src/api/rest/setBody.ts';
import { Account } from '../../../src/base/account.ts';
import { DEFAULT_LIMITS } from '../../../src/base/limits.ts';
import { atOnce } from '../../../src/base/scheduler.ts';
import { fingerprintOf } from '../../../src/engine/sets/content.ts';

const read = (text, form = 'yaml', limits = {}) =>
  atOnce(readSet(text, form, new Account({ ...DEFAULT_LIMITS, ...limits })));
const object = (name) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data: { text: 'a\n---\n- b\n' } });
const list = (...items) => ({ apiVersion: 'v1', items, kind: 'List' });
const [a, b] = [object('a'), object('b')];
const clean = `${stringify(a)}---\n${stringify(b)}`;

test.each([
  [
    'comments and empty documents',
    `# top\n---\n---\n# Source: a\n${stringify(a)}--- # note\n\n---\nnull\n---\n{}\n---\n${stringify(b)}---\n`,
  ],
  ['CRLF and a BOM', `\uFEFF${clean.replaceAll('\n', '\r\n')}`],
  ['a directive and end markers', `%YAML 1.1\n---\n${stringify(a)}...\n---\n${stringify(b)}...\n`],
  ['nested Lists', stringify(list(a, list(list(b))))],
  ['a List as kubectl prints it', stringify(list(a, b), { indentSeq: false })],
  ['a List whose items share an anchor', stringify(list(a, { ...b, data: a.data }))],
  ['a JSON array', JSON.stringify([a, [b]], null, 2)],
  ['a JSON List', JSON.stringify(list(list(a), b))],
  ['JSON documents between separators', `${JSON.stringify(a)}\n---\n${JSON.stringify(b)}`],
  ['another order', `${stringify(b)}---\n${stringify(a, { sortMapEntries: true })}`],
])('%s read as clean input', (_, text) => {
  const manifests = read(text).map(({ manifest }) => manifest);
  expect(manifests.toSorted((x, y) => x.metadata.name.localeCompare(y.metadata.name))).toEqual([a, b]);
  expect(atOnce(fingerprintOf(manifests))).toBe(atOnce(fingerprintOf([a, b])));
});

test('each object has its line, also in a list', () => {
  const lines = (text, form) => read(text, form).map(({ place }) => place);
  expect(lines(`---\n# Source\n${clean}`)).toEqual(['document 1 (line 3)', 'document 2 (line 13)']);
  expect(lines(stringify(list(a, b)))).toEqual(['document 1 (line 3)', 'document 2 (line 12)']);
  expect(lines(JSON.stringify([a, b], null, 1), 'json')).toEqual(['document 1 (line 2)', 'document 2 (line 12)']);
});

test('an object with a field named items is not taken for a list', () => {
  const menu = {
    apiVersion: 'acme.io/v1',
    kind: 'ShoppingList',
    metadata: { name: 'm' },
    items: [{ milk: 1 }, { tea: 2 }],
  };
  for (const text of [stringify(menu), JSON.stringify(menu)])
    expect(read(text).map(({ manifest }) => manifest)).toEqual([menu]);
});

test("every document that cannot be read is named with its line, and so is a line of Helm's", () => {
  const text = `WARNING: Kubernetes configuration file is group-readable. Location: /ci\n---\n${clean}kind: Twice\n---\njust text\n`;
  expect(() => read(text)).toThrow(
    /document 1 \(line 1\): "WARNING:" on line 1 .*\ndocument 3 \(line 13\): The YAML is wrong on line 22: .*twice.*\ndocument 4 \(line 24\): It is not an object/,
  );
  expect(() => read('[\n{"a": 1},\n{"b":\n 1,, }]', 'json')).toThrow('The JSON is wrong on line 4');
  expect(() => read('[\n{"a":\n1}\n{"b": 1}]', 'json')).toThrow('The JSON is wrong on line 4');
  for (const empty of ['', '---\n# nothing\n', '[]', stringify(list())])
    expect(() => read(empty)).toThrow('holds no object');
});

test("the set's limits hold, and those for one manifest do not", () => {
  const many = Array.from({ length: 1001 }, (_, index) => object(`n${index}`));
  const small = { maxBodyBytes: 100, maxTokens: 10 };
  expect(read(JSON.stringify(many.slice(1)), 'json', small)).toHaveLength(1000);
  expect(read(clean, 'yaml', small)).toHaveLength(2);
  for (const text of [JSON.stringify(many), 'a: 1\n---\n'.repeat(5000)])
    expect(() => read(text)).toThrow('--max-set-objects');
  expect(() => read(clean, 'yaml', { maxSetBytes: 100 })).toThrow('--max-set-bytes');
  const aliases = `a: &a ${'x'.repeat(100)}\nb: [${'*a, '.repeat(6)}]\n---\n`;
  expect(() => read(aliases.repeat(3), 'yaml', { maxSetBytes: 1000 })).toThrow('--max-set-bytes');
});
