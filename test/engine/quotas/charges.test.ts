// Holds the whole API to the protocol of base/account.ts. Requests are drawn from the schema and the OpenAPI document,
// so a new field, route or argument is covered without being named here. While each runs against large and odd objects,
// its steps and the sizes of its Maps are counted, and they must never be ahead of what has been charged.
// For a longer search: SEED=2 ROUNDS=30 npx vitest run charges
import { expect, onTestFinished, test } from 'vitest';
import { answerBytes } from '../../../src/api/answers/answerText.ts';
import { Protocol } from '../../../src/api/graphql/execution/apollo.ts';
import { prepare } from '../../../src/api/graphql/execution/prepare.ts';
import { RowCache } from '../../../src/api/graphql/rowCache.ts';
import { buildSchema } from '../../../src/api/graphql/schema/buildSchema.ts';
import { streamResults } from '../../../src/api/graphql/streaming.ts';
import { openApiDocument } from '../../../src/api/rest/openapi/document.ts';
import { ROUTES } from '../../../src/api/rest/routes.ts';
import { Account } from '../../../src/base/account.ts';
import { HeldBytes } from '../../../src/base/heldBytes.ts';
import { atOnce } from '../../../src/base/scheduler.ts';
import { Execution } from '../../../src/engine/execution.ts';
import { StreamSlots } from '../../../src/engine/quotas/streamSlots.ts';
import { MEMOS } from '../../../src/engine/reads/list.ts';
import { Mailbox } from '../../../src/engine/streams/mailbox.ts';
import { Subscriptions } from '../../../src/engine/streams/subscriptions.ts';
import { markBulk } from '../../../src/kube/bulk.ts';
import { CLUSTER } from '../../../src/kube/object.ts';
import { BUILT_IN_PLUGINS } from '../../../src/plugins/index.ts';
import { Memos } from '../../../src/query/views/memo.ts';
import { crdOf, OPEN, object } from '../../support/crds.ts';
import { modelOf, sourceOf } from '../../support/derived.ts';
import { requestDrawer } from '../../support/drawRequests.ts';
import { counted, observing } from '../../support/effort.ts';
import { memoryEngine } from '../../support/memoryEngine.ts';
import { oddObjects } from '../../support/oddObjects.ts';
import { seededRandom } from '../../support/random.ts';

const { SEED = 1, ROUNDS = 8 } = process.env;
const LIMITS = { maxWork: 20_000, maxItems: 1100 };
/** A resolved value pays for walking past 64 others, and a walk may take a few steps for each. */
const STEPS = { free: 30_000, perValue: 300, perByteSent: 10 };
const BYTES = { free: 32_000, perEntry: 64 };

const numbers = { type: 'array', items: { type: 'integer' } };
const spec = object({ numbers, anything: { type: 'array', items: OPEN } });
const columns = [{ name: 'Last', type: 'string', jsonPath: '.spec.anything[?(@==2499)]' }];
const things = sourceOf(crdOf({ group: 'a.test', kind: 'Thing', schema: object({ spec }), columns }));
const model = await modelOf([things]);
const [schema, document] = [await buildSchema(model), atOnce(openApiDocument(model, ''))];
const samples = new Map(model.kinds.map((kind) => [kind, oddObjects(kind)]));
const routes = [...ROUTES, ...BUILT_IN_PLUGINS.flatMap(({ rest }) => rest?.routes ?? [])];
const log = { error() {}, warn() {}, info() {}, debug() {} };

async function gateway(mark = markBulk) {
  const engine = memoryEngine(['one'], model, LIMITS);
  const { limits } = engine;
  engine.clusters.get('one').catalog.sourceOf = ({ plural }) => (plural === 'things' ? things : undefined);
  Object.assign(engine, { held: new HeldBytes(limits), slots: new StreamSlots(limits) });
  for (const [{ plural }, { objects }] of samples) {
    const stored = (each) => counted(mark({ ...each, [CLUSTER]: 'one' }, JSON.stringify(each).length));
    engine.relist('one', plural, () => objects.map(stored));
  }
  const caller = Object.assign(engine.caller('reader', []), { rights: { has: () => true }, credential: {} });
  const subscriptions = new Subscriptions(limits, engine.slots, engine.held);
  const protocol = await Protocol.start(limits, log);

  /** Gives the answer's text, or the first message's. */
  async function send(request) {
    const leaving = new AbortController();
    const { signal } = leaving;
    const context = (streaming) => ({
      schema,
      endpoint: { path: '/graphql', served: () => ({ model, schema }) },
      execution: new Execution(engine, { caller, model, log, streaming, signal: () => signal }),
    });
    const [own, subscriber] = [context(false), { caller, log, signal, drop() {} }];
    try {
      if (!request.url) {
        const host = { subscriptions, rows: new RowCache(), sharedContext: () => context(true) };
        for await (const text of streamResults(host, own, await protocol.read(request), subscriber)) return text;
      }
      const [handle, params] = routeOf(request);
      const response = await handle({
        execution: own.execution,
        sharedExecution: () => context(true).execution,
        params,
        query: request.query,
        headers: { 'content-type': request.type },
        body: request.body && Buffer.from(request.body),
      });
      if (response.watch) for await (const { text } of subscriptions.subscribe(response.watch, subscriber)) return text;
      return (await answerBytes(own.execution, response.json ?? {})).join('');
    } catch (error) {
      return JSON.stringify({ errors: error.errors ?? [{ code: error.code, message: error.message }] });
    } finally {
      leaving.abort();
      own.execution.account.close();
    }
  }

  /** Sends a request as if nobody had asked anything like it, and says what went uncharged. */
  async function audit(request) {
    let [steps, paid, fault] = [0, STEPS.free + JSON.stringify(request).length * STEPS.perByteSent, undefined];
    const [memos, { work }] = [new Memos(), Account.prototype];
    MEMOS.named = (key) => memos.named(key);
    Account.prototype.work = function (values) {
      work.call(this, values);
      paid += values * STEPS.perValue;
    };
    const observer = {
      steps(count) {
        steps += count;
        if (steps > paid) fault ??= `work: ${steps} steps, at ${new Error().stack}`;
      },
      entries(size) {
        if (size * BYTES.perEntry > BYTES.free + engine.held.total)
          fault ??= `memory: ${size} entries, at ${new Error().stack}`;
      },
    };
    const text = await observing(observer, () => send(request)).finally(() => (Account.prototype.work = work));
    if (text.length > BYTES.free + (paid / STEPS.perValue) * 2 * BYTES.perEntry)
      fault ??= `answer: ${text.length} bytes`;
    return { text, fault };
  }

  return async function* audits(rounds, only = /^/) {
    for (const request of requestDrawer(seededRandom(Number(SEED)), { model, limits, samples })(
      schema,
      document,
      rounds,
    )) {
      if (!only.test(JSON.stringify(request))) continue;
      // A document has limits of its own, and is compiled once.
      const { parsed } = request.url ? {} : await protocol.read(request);
      await Promise.resolve(parsed)
        .then(() => atOnce(prepare(schema, parsed.document, parsed.operation, limits)))
        .catch(() => {});
      const first = await audit(request);
      // The first to need an index has the gateway build it for everybody, so only what happens again is a fault.
      yield { request, ...(first.fault ? await audit(request) : first) };
      expect(engine.held.total, 'bytes that are still held').toBe(0);
    }
  };
}

/** As in the router, fixed words win over parameters. */
function routeOf({ method, url }) {
  const matches = routes
    .filter(([each]) => each === method)
    .map(([, pattern, handle]) => [handle, new RegExp(`^${pattern.replace(/:(\w+)/g, '(?<$1>[^/]+)')}$`).exec(url)])
    .flatMap(([handle, match]) => (match ? [[handle, { ...match.groups }]] : []));
  return matches.sort(([, a], [, b]) => Object.keys(a).length - Object.keys(b).length)[0];
}

test('no request does work or holds memory that it has not been charged for', { timeout: 600_000 }, async () => {
  const [faults, outcomes] = [[], { answered: 0, refused: 0, other: 0 }];
  for await (const { request, text, fault } of (await gateway())(Number(ROUNDS))) {
    if (fault) faults.push(`${JSON.stringify(request).slice(0, 600)}\n${fault}`);
    outcomes[text.includes('LIMIT_EXCEEDED') ? 'refused' : text.includes('"errors"') ? 'other' : 'answered']++;
  }
  expect(faults.slice(0, 5)).toEqual([]);
  expect(Math.min(outcomes.answered, outcomes.refused)).toBeGreaterThan(20);
});

function without(prototype, method, result) {
  const original = prototype[method];
  prototype[method] = () => result;
  onTestFinished(() => {
    prototype[method] = original;
  });
}

// Each looks only at the requests that could show its fault, so that it can try many, and not rest on a lucky draw.
test.for([
  ['the bulk of objects', /^work/, /^/, () => gateway((unmarked) => unmarked)],
  ['groups', /^memory.*totals\.ts/s, /groupBy/, () => without(Account.prototype, 'hold') ?? gateway()],
  [
    "a feed's rows",
    /^memory.*tracker\.ts/s,
    /upserted|"watch":"true"/,
    () => without(Mailbox.prototype, 'holdForFeed', true) ?? gateway(),
  ],
])('it notices when the charge for %s is taken out', { timeout: 600_000 }, async ([, expected, only, start]) => {
  let found = false;
  for await (const { fault = '' } of (await start())(200, only)) {
    found = expected.test(fault);
    if (found) break;
  }
  expect(found).toBe(true);
});
