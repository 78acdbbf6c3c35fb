import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { LONG_LIST, LONG_LISTS_AT_ONCE, listInTurn, PLACE_MS } from '../../../src/cluster/cache/longLists.ts';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'performance'] }));
afterEach(async () => {
  await vi.runAllTimersAsync();
  vi.useRealTimers();
});

const SNAPSHOT_MS = 300_000;
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function list(pages, readPage, signal = new AbortController().signal) {
  const state = { read: 0, outcome: undefined };
  const listing = listInTurn(signal, async (turn) => {
    for (const startedAt = performance.now(); state.read < pages; state.read++) {
      if (state.read > 0) await turn();
      if (signal.aborted) throw new Error('aborted');
      if (performance.now() - startedAt > SNAPSHOT_MS) throw new Error('expired');
      await readPage();
    }
  });
  const ended = listing.then(
    () => (state.outcome = 'whole'),
    ({ message }) => (state.outcome = message),
  );
  return Object.assign(state, { ended });
}

test('lists that together outlast a snapshot all come to an end, and few pages are read twice', async () => {
  // One reader, which takes 200 ms for a page: 800 s for all.
  let [reader, pages, whole] = [Promise.resolve(), 0, 0];
  function readPage() {
    pages++;
    reader = reader.then(() => sleep(200));
    return reader;
  }
  async function fill() {
    for (let attempt = 0; attempt < 5; attempt++) if ((await list(40, readPage).ended) === 'whole') return whole++;
  }
  for (let cluster = 0; cluster < 100; cluster++) void fill();
  await vi.runAllTimersAsync();
  expect(whole).toBe(100);
  expect(pages).toBeLessThan(4000 * 1.3);
});

test('a short list does not wait, and a long one waits until another ends or it is aborted', async () => {
  const page = () => sleep(1000);
  const [first, leaving] = [new AbortController(), new AbortController()];
  for (let place = 0; place < LONG_LISTS_AT_ONCE; place++) list(100, page, place === 0 ? first.signal : undefined);
  const [left, waiting] = [list(20, page, leaving.signal), list(20, page)];
  await vi.advanceTimersByTimeAsync(LONG_LIST.ms + 5000);
  const short = list(3, () => sleep(6000));
  leaving.abort();
  await vi.advanceTimersByTimeAsync(20_000);
  expect([short.outcome, left.outcome, waiting.read]).toEqual(['whole', 'aborted', 10]);
  first.abort();
  await vi.advanceTimersByTimeAsync(12_000);
  expect(waiting.outcome).toBe('whole');
});

test('slow lists do not keep their places', async () => {
  for (let place = 0; place < LONG_LISTS_AT_ONCE; place++) list(250, () => sleep(1000));
  const waiting = list(20, () => sleep(1000));
  await vi.advanceTimersByTimeAsync(LONG_LIST.ms + PLACE_MS + 12_000);
  expect(waiting.outcome).toBe('whole');
});
