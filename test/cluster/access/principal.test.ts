/** The decision cache on a simulated clock, against an authorizer whose rights, delays and failures the test controls. */
import fc from 'fast-check';
import { LRUCache } from 'lru-cache';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { GateError } from '../../../src/base/errors.ts';
import { DECISION_TTL_MS, grantIn, RECHECK_MS } from '../../../src/cluster/access/decision.ts';
import { Principal } from '../../../src/cluster/access/principal.ts';
import { REVIEWS_PER_SECOND } from '../../../src/cluster/access/renewalPacer.ts';
import { bearer, OWN_CREDENTIAL } from '../../../src/cluster/connection/credential.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const STREAM = { streaming: true };
const checkIn = (namespace, verb = 'list') => ({ verb, group: '', version: 'v1', resource: 'pods', namespace });
const namespacesUpTo = (count) => Array.from({ length: count }, (_, at) => `n${at}`);

/** Each namespace in `bound` has a binding for the group "dev". A `webhook` can deny what RBAC allows. */
function simulation({ bound = [], webhook = false, watchable = true, credential = bearer('token') } = {}) {
  const world = {
    bound: new Set(bound),
    groups: ['dev'],
    webhookDenies: false,
    failure: undefined,
    latency: 5,
    reviews: [],
  };
  const changedAt = new Map();
  const allowedAt = new Map();
  const allows = (namespace) =>
    world.bound.has(namespace) && world.groups.includes('dev') && !(webhook && world.webhookDenies);
  async function answer(value) {
    await new Promise((resolve) => setTimeout(resolve, world.latency));
    if (world.failure) throw new GateError(world.failure, 'No answer.');
    return value;
  }
  const client = {
    json: () => answer({ status: { incomplete: webhook, userInfo: { username: 'ada', groups: world.groups } } }),
  };
  const changedSince = (namespace, time) => (changedAt.get(namespace) ?? -1) >= time;
  // Like the real watch, this one starts over after five seconds in which nobody wanted it.
  const watch = { from: 0, wantedAt: -Infinity };
  const reviewer = {
    decisions: new LRUCache({ max: 5000 }),
    review({ namespace }) {
      world.reviews.push(namespace);
      return answer(
        allows(namespace) ? { allowed: true, grant: { binding: namespace, role: 'view' } } : { allowed: false },
      );
    },
    rbacWatch: {
      keepRunning() {
        if (performance.now() > watch.wantedAt + 5000) watch.from = performance.now();
        watch.wantedAt = performance.now();
      },
      isUnchanged: ({ binding }, sentAt) => watchable && sentAt >= watch.from && !changedSince(binding, sentAt),
      sawChangeIn: (namespace, sentAt) => watchable && changedSince(namespace, sentAt),
    },
  };
  const principalFor = (id) => new Principal(id, credential, { connection: { as: () => client }, reviewer });
  const principal = principalFor('ada');
  return Object.assign(world, {
    principal,
    principalFor,
    allows,
    /** Makes a change, and remembers until when each right held. */
    change(apply) {
      for (const namespace of world.bound) if (allows(namespace)) allowedAt.set(namespace, performance.now());
      apply();
    },
    toggleBinding(namespace) {
      world.change(() => world.bound.delete(namespace) || world.bound.add(namespace));
      changedAt.set(namespace, performance.now());
    },
    revokedFor: (namespace) => (allows(namespace) ? 0 : performance.now() - (allowedAt.get(namespace) ?? -Infinity)),
    /** Asks as a subscription does, for so long. Gives the last answers. */
    async subscribe(namespaces, ms, see = () => {}) {
      let answers = [];
      for (let elapsed = 0; elapsed < ms; elapsed += RECHECK_MS) {
        answers = namespaces.map((namespace) => principal.known(checkIn(namespace), STREAM));
        see(answers);
        await vi.advanceTimersByTimeAsync(RECHECK_MS);
      }
      return answers;
    },
  });
}

async function settled(promise, ms = 100) {
  const outcome = promise.catch(({ code }) => code);
  await vi.advanceTimersByTimeAsync(ms);
  return outcome;
}

describe('one decision', () => {
  test('is asked for once, renewed in the background while in use, and not shared between callers', async () => {
    const world = simulation({ bound: ['a'] });
    const ask = (principal = world.principal) => principal.may(checkIn('a'));
    expect(await settled(Promise.all([ask(), ask()]), 3100)).toEqual([true, true]);
    expect([world.principal.known(checkIn('a')), world.principal.known(checkIn('a'))]).toEqual([true, true]);
    await vi.advanceTimersByTimeAsync(2000);
    expect([world.principal.known(checkIn('a')), world.reviews.length]).toEqual([true, 2]);
    await settled(ask(world.principalFor('bob')));
    expect(world.reviews).toHaveLength(3);
  });

  test('that failed is the answer for half a second', async () => {
    const world = Object.assign(simulation({ bound: ['a'] }), { failure: 'UNAVAILABLE' });
    const ask = (ms) => settled(world.principal.may(checkIn('a')), ms);
    expect(await ask()).toBe('UNAVAILABLE');
    world.failure = undefined;
    expect([await ask(500), await ask(), world.reviews.length]).toEqual(['UNAVAILABLE', true, 2]);
  });

  test("in an outage lets the kubeconfig's own user read, and nothing else", async () => {
    const world = Object.assign(simulation({ credential: OWN_CREDENTIAL }), { failure: 'UNAVAILABLE' });
    expect(await settled(world.principal.may(checkIn('a')))).toBe(true);
    expect(await settled(world.principal.may(checkIn('a', 'delete')))).toBe('UNAVAILABLE');
  });

  test('is not sent once everybody who asked has left', async () => {
    const world = simulation();
    const leaving = new AbortController();
    for (const namespace of namespacesUpTo(100))
      world.principal.known(checkIn(namespace), { streaming: false, signal: leaving.signal });
    const stays = world.principal.may(checkIn('n99'));
    await vi.advanceTimersByTimeAsync(1);
    leaving.abort();
    expect(await settled(stays)).toBe(false);
    expect(world.reviews).toEqual([...namespacesUpTo(8), 'n99']);
    expect(await settled(world.principal.may(checkIn('n50')))).toBe(false);
  });
});

describe('a subscription over 1,000 namespaces', () => {
  const all = namespacesUpTo(1000);

  async function reviewsIn15Seconds(world) {
    await world.subscribe(all, 1500);
    world.reviews.length = 0;
    await world.subscribe(all, 15_000);
    return world.reviews.length;
  }

  test.each([
    ['allowed in a few', { bound: all.slice(0, 5) }],
    ['allowed in all', { bound: all }],
    [
      'allowed in a few, with a webhook and no right to watch RBAC',
      { bound: all.slice(0, 5), webhook: true, watchable: false },
    ],
  ])('%s makes few reviews', async (_, settings) => {
    expect(await reviewsIn15Seconds(simulation(settings))).toBeLessThan(330);
  });

  test.each([{ webhook: true }, { watchable: false }])('with %j has each "yes" reviewed on time', async (settings) => {
    expect(await reviewsIn15Seconds(simulation({ bound: all, ...settings }))).toBeGreaterThanOrEqual(3000);
  });

  test.each([
    [true, 5000],
    [false, (all.length / REVIEWS_PER_SECOND) * 1000 + 5000],
  ])('with RBAC watched: %s, sees a new right within %i ms', async (watchable, ms) => {
    const world = simulation({ watchable });
    await world.subscribe(all, 6000);
    world.toggleBinding('n999');
    expect((await world.subscribe(all, ms)).at(-1)).toBe(true);
  });

  test.each([[all], [[]]])(
    'whose first round takes longer than any decision lasts needs no second (%#)',
    async (bound) => {
      const world = Object.assign(simulation({ bound }), { latency: 200 });
      const round = () => Promise.all(all.map((namespace) => world.principal.may(checkIn(namespace), STREAM)));
      await settled(round(), 26_000);
      world.reviews.length = 0;
      await settled(round(), 26_000);
      expect(world.reviews.length).toBeLessThan(100);
    },
  );

  test('does not make an ordinary request use an old "no"', async () => {
    const world = simulation({ watchable: false });
    await world.subscribe(all, 6000);
    world.toggleBinding('n999');
    expect(await settled(world.principal.may(checkIn('n999')))).toBe(true);
  });
});

test('whatever happens, no "yes" outlives its right by more than the TTL, and the answers come true in the end', async () => {
  const step = fc.oneof(
    fc.record({ toggle: fc.nat(5) }),
    fc.record({ groups: fc.constantFrom([], ['dev'], ['dev', 'ops']) }),
    fc.record({ webhookDenies: fc.boolean() }),
    fc.record({ failure: fc.constantFrom(undefined, undefined, 'UNAVAILABLE', 'UNAUTHENTICATED') }),
    fc.record({ latency: fc.constantFrom(1, 50, 900) }),
    fc.record({ idle: fc.nat(12_000) }),
  );
  const settings = fc.record({ count: fc.constantFrom(6, 90), webhook: fc.boolean(), watchable: fc.boolean() });
  const steps = fc.array(fc.tuple(step, fc.nat(7000)), { minLength: 3, maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(settings, steps, async ({ count, ...rest }, history) => {
      const namespaces = namespacesUpTo(count).reverse();
      const world = simulation({ bound: namespaces, ...rest });
      const see = (answers) => {
        const overdue = namespaces.filter(
          (namespace, at) => answers[at] === true && world.revokedFor(namespace) > DECISION_TTL_MS,
        );
        expect(overdue).toEqual([]);
      };
      await world.subscribe(namespaces, 1500, see);
      for (const [{ toggle, idle = 0, ...change }, ms] of history) {
        if (toggle === undefined) world.change(() => Object.assign(world, change));
        else world.toggleBinding(`n${toggle}`);
        await vi.advanceTimersByTimeAsync(idle);
        await world.subscribe(namespaces, ms, see);
      }
      Object.assign(world, { failure: undefined, latency: 1 });
      await world.subscribe(namespaces, 15_000, see);
      const final = Promise.all(namespaces.map((namespace) => world.principal.may(checkIn(namespace), STREAM)));
      expect(await settled(final)).toEqual(namespaces.map(world.allows));
      const reviews = world.reviews.length;
      await vi.advanceTimersByTimeAsync(60_000);
      expect(world.reviews).toHaveLength(reviews);
    }),
    { seed: 11, numRuns: 60 },
  );
});

test.each([
  [
    'RBAC: allowed by RoleBinding "a:b/ci" of Role "r" to User "ada"',
    { binding: 'RoleBinding/ci/a:b', role: 'Role/ci/r' },
  ],
  [
    'RBAC: allowed by RoleBinding "b/ci" of ClusterRole "view" to Group "dev"',
    { binding: 'RoleBinding/ci/b', role: 'ClusterRole//view' },
  ],
  [
    'RBAC: allowed by ClusterRoleBinding "b" of ClusterRole "view" to Group "dev"',
    { binding: 'ClusterRoleBinding//b', role: 'ClusterRole//view' },
  ],
  ['RBAC: allowed by RoleBinding "a\\"b/ci" of Role "r" to User "ada"', undefined],
  ['EKS Access Policy: allowed by ClusterRoleBinding "b" of ClusterRole "view"', undefined],
  [undefined, undefined],
])('the reason %j names the grant %j', (reason, grant) => expect(grantIn(reason)).toEqual(grant));
