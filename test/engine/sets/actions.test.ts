import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { actionOfApply, hasRun, REVISION_ANNOTATION, whyKept } from '../../../src/engine/sets/actions.ts';
import { entriesOf } from '../../../src/engine/sets/entries.ts';
import { fromConfigMap, toConfigMap } from '../../../src/engine/sets/ledger.ts';

const job = (ended, metadata = {}, spec = {}) => ({
  ...{ apiVersion: 'batch/v1', kind: 'Job', metadata: { name: 'j', ...metadata }, spec },
  status: { conditions: ended ? [{ type: ended, status: 'True' }] : [] },
});

test('a finished Job is replaced when its manifest changed, but not when it joins the set or gets a time to live', () => {
  const done = job('Complete');
  expect(actionOfApply(done, job('Complete', { resourceVersion: '2' }))).toBe('UNCHANGED');
  expect(actionOfApply(done, job('Complete', { labels: { chart: '2' } }))).toBe('REPLACE');
  expect(actionOfApply(job(), job(undefined, { labels: { chart: '2' } }))).toBe('UPDATE');
  expect(actionOfApply(done, job('Complete', { labels: { 'applyset.kubernetes.io/part-of': 'x' } }))).toBe('UPDATE');
  expect(actionOfApply(done, job('Complete', {}, { ttlSecondsAfterFinished: 0 }))).toBe('UPDATE');
});

test('a hook has run for a revision if its Job or the ledger says so, and a failure is tried again only on request', () => {
  const of = (revision, ended) => job(ended, { annotations: { [REVISION_ANNOTATION]: revision } });
  const cases = [
    [undefined, undefined, false, false],
    [undefined, { stage: 'writing' }, false, false],
    [of('old', 'Complete'), { stage: 'waiting' }, false, false],
    [of('now'), { stage: 'writing' }, true, true],
    [undefined, { stage: 'written' }, true, true],
    [undefined, { stage: 'written', outcome: 'SUCCEEDED' }, true, true],
    [undefined, { stage: 'written', outcome: 'FAILED' }, true, false],
    [of('now', 'Failed'), { stage: 'written' }, true, false],
  ];
  expect(
    cases.map(([live, entry]) => [live, entry, hasRun(live, entry, 'now', false), hasRun(live, entry, 'now', true)]),
  ).toEqual(cases);
});

test('what holds data, or asks to be kept, is never pruned', () => {
  const kept = { kind: 'Secret', metadata: { annotations: { 'helm.sh/resource-policy': ' Keep' } } };
  expect(whyKept('secrets', kept)).toContain('resource-policy');
  expect(whyKept('persistentvolumes', { kind: 'PersistentVolume', metadata: {} })).toContain('never pruned');
  expect(whyKept('persistentvolumes.acme.io', { kind: 'PersistentVolume', metadata: {} })).toBeUndefined();
});

const entry = (name, more) => ({
  resource: 'configmaps',
  kind: 'ConfigMap',
  name,
  action: 'CREATE',
  member: true,
  stage: 'written',
  ...more,
});

test('a later body keeps on record what the earlier one was writing, for one revision', () => {
  const next = (previous, revision) => ({
    revision,
    entries: entriesOf({ previous, revision, steps: [], skipped: [], strays: [] }),
  });
  const second = next({ revision: '1', entries: [entry('gone'), entry('on-its-way', { stage: 'writing' })] }, '2');
  expect(second.entries).toEqual([entry('on-its-way', { action: undefined, stage: 'waiting' })]);
  expect(next(second, '2')).toEqual(second);
  expect(next(second, '3').entries).toEqual([]);
});

test('a ledger of format 1 opens, and one that cannot be read is refused', () => {
  const set = { namespace: 'shop', name: 'web' };
  const run = { generation: 2, fields: [['template', 'abcdefgh']], status: '', at: 1 };
  const ledger = {
    revision: 'r',
    content: 'c',
    salt: 's',
    requestedAt: 1,
    occasion: 'install',
    installed: false,
    entries: [entry('a', { uid: 'u', ownership: 'o', run })],
  };
  const stored = (json) => ({
    ...toConfigMap(set, ledger),
    binaryData: { 'ledger.json.gz': gzipSync(JSON.stringify(json)).toString('base64') },
  });
  expect(fromConfigMap(set, stored({ version: 1, ...ledger }))).toEqual(ledger);
  expect(() => fromConfigMap(set, stored({ version: 2, ...ledger }))).toThrow('a later version');
});
