// These texts are in clusters and in scripts' hands. Every later version must go on reading them.
import { expect, test } from 'vitest';
import { hashKey } from '../../../src/engine/writes/creationKey.ts';
import { runHistory } from '../../../src/plugins/gitjob/annotations.ts';
import { bounded, withRecords } from '../../../src/plugins/gitjob/controller/runs/history.ts';
import { runFor } from '../../../src/plugins/gitjob/runs/identify.ts';
import { requireOurController } from '../../../src/plugins/gitjob/runs/requireOurController.ts';
import { decodeRunKey, encodeRunKey } from '../../../src/plugins/gitjob/runs/runKey.ts';
import { gitJobTrigger } from '../../../src/plugins/gitjob/runs/triggerWrite.ts';

const RUNS = `{"version":1,"uid":"u","entries":[
{"generation":1,"ordinal":0,"phase":"FAILED","message":"No branch","finishedAt":"2026-01-01T00:00:00Z"},
{"generation":1,"ordinal":1,"commit":"a","job":{"name":"site-1","uid":"j1"},"phase":"SUCCEEDED","startedAt":"2026-01-01T00:01:00Z","finishedAt":"2026-01-01T00:02:00Z"},
{"generation":2,"ordinal":0,"commit":"b","job":{"name":"site-2","uid":"j2"},"startedAt":"2026-01-01T00:03:00Z"}]}`;
const TRIGGERS = '{"version":1,"uid":"u","entries":[{"generation":2,"key":"S6DRglvd41nOZct6F3XIL9","commit":"a"}]}';

const gitJob = (annotations) => ({ metadata: { namespace: 'ci', name: 'site', uid: 'u', generation: 2, annotations } });
const run = (runs, key, jobs = []) =>
  runFor(
    { namespace: 'ci', name: 'site', uid: 'u', ...key },
    { gitJob: gitJob({ 'kubegate.dev/runs': runs }), jobs, foreignJobs: { of: () => undefined } },
  );

test('version 1 of the runs gives each its outcome, with no Job left', () => {
  expect(
    [{ generation: 1 }, { generation: 1, ordinal: 1 }, { generation: 2 }].map((key) => run(RUNS, key)),
  ).toMatchObject([
    { phase: 'FAILED', note: 'No branch', commit: undefined },
    { phase: 'SUCCEEDED', commit: 'a', startedAt: '2026-01-01T00:01:00Z', finishedAt: '2026-01-01T00:02:00Z' },
    { phase: 'RUNNING', commit: 'b' },
  ]);
  const stored = gitJob({ 'kubegate.dev/runs': RUNS });
  expect(runHistory.write(stored, runHistory.read(stored))).toEqual({ 'kubegate.dev/runs': RUNS.replaceAll('\n', '') });
});

test('version 1 of the triggers keeps its keys through the next', () => {
  expect(TRIGGERS).toContain(`"${hashKey('build 1')}"`);
  const { patch } = gitJobTrigger(gitJob({ 'kubegate.dev/triggers': TRIGGERS }), undefined);
  expect(patch.metadata.annotations).toEqual({ 'kubegate.dev/triggers': TRIGGERS.replace(']', ',{"generation":3}]') });
});

test.for([
  ['WzEsImNpIiwic2l0ZSIsInUiLDJd', { generation: 2 }],
  ['WzEsImNpIiwic2l0ZSIsInUiLDIseyJvcmRpbmFsIjoxfV0', { generation: 2, ordinal: 1 }],
  ['WzEsImNpIiwic2l0ZSIsInUiLDIseyJqb2IiOiJqIn1d', { generation: 2, job: 'j' }],
  ['WzEsImNpIiwic2l0ZSIsInUiLDIseyJmb3JjZSI6NX1d', { generation: 2, force: 5 }],
])('version 1 of an id: %s', ([id, detail]) => {
  const key = { namespace: 'ci', name: 'site', uid: 'u', ...detail };
  const text = Buffer.from(id, 'base64url').toString();
  expect([decodeRunKey(JSON.parse(text)), JSON.stringify(encodeRunKey(key))]).toEqual([key, text]);
});

test.for([
  ['empty', ''],
  ['cut short', RUNS.slice(0, -2)],
  ['null', 'null'],
  ['of a later version', RUNS.replace('"version":1', '"version":2')],
  ['copied from another GitJob', RUNS.replace('"uid":"u"', '"uid":"v"')],
])('a record that is %s gives no success', ([, text]) => {
  expect(runHistory.read(gitJob({ 'kubegate.dev/runs': text }))).toEqual([]);
  expect(run(text, { generation: 1, ordinal: 1 }).phase).toBe('SUPERSEDED');
});

test('one bad entry costs that entry, and a bad detail costs only itself', () => {
  const phasesOf = (text) => runHistory.read(gitJob({ 'kubegate.dev/runs': text })).map(({ phase }) => phase);
  const damaged = RUNS.replace('"ordinal":1', '"ordinal":"1"');
  expect(phasesOf(damaged)).toEqual(['FAILED', undefined]);
  expect(run(damaged, { generation: 1, ordinal: 1 }).phase).toBe('SUPERSEDED');
  // The release stored this for a Job whose Failed condition had no time.
  const withNull = RUNS.replace('"finishedAt":"2026-01-01T00:00:00Z"', '"finishedAt":null');
  expect(phasesOf(withNull)).toEqual(['FAILED', 'SUCCEEDED', undefined]);
  const stored = gitJob({ 'kubegate.dev/runs': withNull });
  expect(runHistory.write(stored, runHistory.read(stored))['kubegate.dev/runs']).not.toContain('null');
});

test.for([
  ['short', 'exit 1', 200],
  ['as long as they can be', '\u0001'.repeat(1024), 1],
])('200 remembered keys keep their outcomes in 80 KiB, with messages that are %s', ([, message, messagesKept]) => {
  const remembered = new Set(Array.from({ length: 200 }, (_, index) => 2 * index + 1));
  const time = '2026-01-01T00:00:00Z';
  const details = {
    commit: 'c'.repeat(64),
    startedAt: time,
    finishedAt: time,
    cause: 'TRIGGER',
    parameters: 'p'.repeat(16),
  };
  const who = { triggeredBy: 'system:serviceaccount:ci:deployer', job: { name: 'n'.repeat(55), uid: 'u'.repeat(36) } };
  const record = (_, index) => ({ generation: index + 1, ordinal: 0, phase: 'FAILED', message, ...details, ...who });
  const history = withRecords([], Array.from({ length: 450 }, record), remembered);
  expect(withRecords(history, [], remembered)).toEqual(history);
  expect(history.slice(0, -20).map(({ generation, phase }) => [generation, phase])).toEqual(
    [...remembered].map((generation) => [generation, 'FAILED']),
  );
  expect(history.filter((record) => record.message).length).toBeGreaterThanOrEqual(messagesKept);
  expect(Buffer.byteLength(JSON.stringify(history))).toBeLessThanOrEqual(80 * 1024);
});

test('a run succeeds for a trigger with parameters only if it is recorded with their digest', () => {
  const key = { generation: 1, ordinal: 1, parameters: 'digest' };
  const recordedWith = (digest) => RUNS.replace('"phase":"SUCCEEDED"', `"phase":"SUCCEEDED","parameters":"${digest}"`);
  const failure = { phase: 'FAILED', note: expect.stringContaining("not known to have had the trigger's revision") };
  expect([RUNS, recordedWith('another'), recordedWith('digest')].map((runs) => run(runs, key))).toMatchObject([
    failure,
    failure,
    { phase: 'SUCCEEDED' },
  ]);
});

test("only a history of its own shows that a GitJob has kubegate's controller", () => {
  const check = (runs) => () => requireOurController({ ...gitJob({ 'kubegate.dev/runs': runs }), status: {} }, 'This');
  for (const runs of [
    RUNS,
    '{"version":1,"uid":"u","entries":[]}',
    '{"version":1,"uid":"u","entries":[],"features":["cancel"]}',
  ])
    expect(check(runs)).not.toThrow();
  for (const runs of [undefined, RUNS.replace('"uid":"u"', '"uid":"v"')])
    expect(check(runs)).toThrow(
      expect.objectContaining({ status: 422, message: expect.stringContaining("Rancher's") }),
    );
});

test("a copy of a run's Job does not end the run", () => {
  const job = (uid) => ({
    metadata: { uid, annotations: { generation: '2', 'kubegate.dev/ordinal': '0' } },
    status: { conditions: [{ type: 'Complete', status: 'True' }] },
  });
  expect(['j2', 'copy'].map((uid) => run(RUNS, { generation: 2 }, [job(uid)]).phase)).toEqual(['SUCCEEDED', 'RUNNING']);
});

test('the record holds twenty runs, never drops an unfinished one, and cuts a message in the middle', () => {
  const records = Array.from({ length: 30 }, (_, ordinal) => ({
    generation: 1,
    ordinal,
    phase: ordinal ? 'FAILED' : undefined,
  }));
  const kept = withRecords([], records);
  expect(kept).toEqual([records[0], ...records.slice(11)]);
  expect(bounded(`start${'😀'.repeat(2000)}end`)).toMatch(/^start😀{125}…😀{382}end$/u);
});
