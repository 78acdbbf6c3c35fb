import { applyPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { setTable } from '../../../src/api/rest/setTable.ts';
import { atOnce } from '../../../src/base/scheduler.ts';
import { unifiedDiff } from '../../../src/engine/sets/diff.ts';
import { masked, scrubbed } from '../../../src/engine/sets/secrets.ts';

const diffOf = (before, after) => atOnce(unifiedDiff('x', before, after));

test('a diff turns the YAML of one object into that of the other', () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab :#-\n"y1') });
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.integer(),
      fc.boolean(),
      fc.array(tie('value')),
      fc.dictionary(text, tie('value')),
    ),
  }));
  fc.assert(
    fc.property(value, value, (a, b) => {
      const before = applyPatch('', diffOf(undefined, { spec: a }));
      expect(parse(applyPatch(before, diffOf({ spec: a }, { spec: b })))).toEqual({ spec: b });
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a change too large to search is shown as the whole of both sides', () => {
  const [before, after] = ['a', 'b'].map((prefix) => ({
    same: 1,
    list: Array.from({ length: 900 }, (_, index) => prefix + index),
  }));
  expect(diffOf(before, after)).toMatch(/^--- live\/x\n\+\+\+ merged\/x\n@@ -1,902 \+1,902 @@\n-list:\n/);
});

test("a Secret's values are hidden, also in annotations that copy them and in messages", () => {
  const secret = (data, annotations) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { annotations }, data });
  const [old, same] = [btoa('old password'), btoa('same password')];
  const copies = { applied: '{"stringData":{"k":"older password"}}', url: 'db://same password@host', team: 'web' };
  const diff = diffOf(...masked(secret({ a: old, b: same }, copies), secret({ a: btoa('new'), b: same, c: 'eA==' })));
  expect(diff).not.toMatch(new RegExp(`password|${old}|${same}|bmV3|eA==`));
  expect(diff).toContain('-  a: "*** (before)"\n+  a: "*** (after)"\n   b: "***"\n+  c: "***"');
  expect(diff).toContain('-    team: web');
  expect(scrubbed(`denied: old password (${old})`, secret({ a: old }))).toBe('denied: *** (***)');
});

test('a message is rid of a value in the forms that the API server and a webhook give it', () => {
  const value = 'say "open"\nsesame';
  const wrapped = `${btoa(value).replace(/.{8}/g, '$&\n')}\n`;
  const secret = { apiVersion: 'v1', kind: 'Secret', data: { key: wrapped } };
  expect(scrubbed(`denied: ${btoa(value)}, ${JSON.stringify(value)}`, secret)).toBe('denied: ***, "***"');
});

test('the table has one line for each object, whatever its message holds', () => {
  const row = {
    cluster: 'prod',
    resource: 'jobs.batch',
    namespace: 'shop',
    name: 'migrate',
    action: 'REPLACE',
    phase: 'FAILED',
  };
  const objects = [
    { ...row, message: 'exit 1\n::add-mask::\u001b[2J' },
    { ...row, resource: 'namespaces', namespace: undefined, name: 'shop', action: 'LEAVE' },
  ];
  expect(setTable({ objects, warnings: ['old API'] }, 'The run failed.').split('\n')).toEqual([
    'ACTION   PHASE   RESOURCE    NAMESPACE  NAME     MESSAGE',
    'REPLACE  FAILED  jobs.batch  shop       migrate  exit 1 ::add-mask:: [2J',
    'LEAVE    FAILED  namespaces  -          shop',
    '',
    'Warning: old API',
    '1 REPLACE, 1 LEAVE',
    'The run failed.',
    '',
  ]);
});

test('a long value is hidden although the message about it was abridged', () => {
  const secret = { apiVersion: 'v1', kind: 'Secret', stringData: { key: 'k'.repeat(1000) } };
  expect(scrubbed(`data.key: ${'k'.repeat(200)} … ${'k'.repeat(200)}`, secret)).toBe('data.key: ***');
});
