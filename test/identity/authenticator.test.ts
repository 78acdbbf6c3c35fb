/** The authenticator on a simulated clock, with clusters and issuers whose verdicts the test controls. */
import fc from 'fast-check';
import { LRUCache } from 'lru-cache';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { GateError } from '../../src/base/errors.ts';
import { DEFAULT_LIMITS } from '../../src/base/limits.ts';
import { DECISION_TTL_MS } from '../../src/cluster/access/decision.ts';
import { Authenticator } from '../../src/identity/authenticator.ts';
import { refusal } from '../../src/identity/jwt/claims.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const JWT_LIFE_MS = 20_000;

/** A token that starts with "jwt" names a trusted issuer. `accepted` holds "cluster/token" for the others. */
function simulation({ accepted = [], maxBadTokens = 1000, mode = 'token', shareTokens = false } = {}) {
  const world = {
    accepted: new Set(accepted),
    sent: [],
    verified: 0,
    down: false,
    config: { groups: [], trusts: true },
  };
  const clusterNamed = (name) => ({
    name,
    connection: { as: () => ({}) },
    reviewer: {
      decisions: new LRUCache({ max: 1000 }),
      async review(_, { token }) {
        world.sent.push(`${name}/${token}`);
        if (world.down) throw new GateError('UNAVAILABLE', 'Down.');
        if (!world.accepted.has(`${name}/${token}`)) throw new GateError('UNAUTHENTICATED', 'Rejected.');
        return { allowed: false };
      },
    },
  });
  const byName = { a: clusterNamed('a'), b: clusterNamed('b') };
  const expiresAt = Date.now() + JWT_LIFE_MS;
  async function verifyJwt() {
    const { config } = world;
    world.verified++;
    if (!config.trusts || Date.now() >= expiresAt) throw refusal('it is not good');
    return { user: { username: 'ada', groups: config.groups }, expiresAt, isCurrent: () => world.config === config };
  }
  const authenticator = new Authenticator({
    mode,
    shareTokens,
    limits: { ...DEFAULT_LIMITS, maxBadTokens },
    clusters: { defaultHome: 'a', get: (name) => byName[name] },
    issuers: { verify: (token) => (token.startsWith('jwt') ? verifyJwt() : undefined) },
  });
  /** Gives the caller, or the code of the refusal. */
  const call = (token, home = 'a', connection = {}) =>
    authenticator.authenticate(token && `Bearer ${token}`, home, connection).catch(({ code }) => code);
  return Object.assign(world, { call, byName, expiresAt });
}

test('concurrent and repeated requests share one review, or one verification', async () => {
  const world = simulation({ accepted: ['a/good'] });
  for (const token of ['good', 'jwt', 'good', 'jwt']) {
    expect(new Set(await Promise.all(Array.from({ length: 20 }, () => world.call(token)))).size).toBe(1);
  }
  expect([world.sent, world.verified]).toEqual([['a/good'], 1]);
});

test.each([
  [{ mode: 'kubeconfig' }, undefined, 'own', true],
  [{}, 'good', 'bearer', false],
  [{ shareTokens: true }, 'good', 'bearer', true],
  [{}, 'jwt', 'impersonated', true],
])('with %j, the token %s acts as %s, and reaches other clusters: %s', async (settings, token, type, roams) => {
  const world = simulation({ accepted: ['a/good'], ...settings });
  const caller = await world.call(token);
  expect([caller.credential.type, caller.reaches(world.byName.b)]).toEqual([type, roams]);
});

test("one person's JWTs have one id, until their groups differ", async () => {
  const world = simulation();
  const [first, second] = [await world.call('jwt1'), await world.call('jwt2')];
  expect(second.id).toBe(first.id);
  world.config = { groups: [], trusts: true };
  await first.confirm();
  world.config = { groups: ['dev'], trusts: true };
  await expect(first.confirm()).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
  expect((await world.call('jwt1')).id).not.toBe(first.id);
});

test('bad tokens are rationed for each connection and then in all, and hold up no known token and no JWT', async () => {
  const world = simulation({ accepted: ['a/known', 'a/new'], maxBadTokens: 10 });
  await world.call('known');
  const connection = {};
  const outcomes = [];
  for (let at = 0; at < 50; at++) outcomes.push(await world.call(`bad${at}`, 'a', connection));
  expect(outcomes).toEqual([...Array(10).fill('UNAUTHENTICATED'), ...Array(40).fill('LIMIT_EXCEEDED')]);
  for (let at = 50; at < 100; at++) await world.call(`bad${at}`);
  expect(world.sent).toHaveLength(1 + 20);
  expect(await world.call('new')).toBe('LIMIT_EXCEEDED');
  for (const token of ['known', 'jwt']) expect(await world.call(token, 'a', connection)).toHaveProperty('id');
  vi.advanceTimersByTime(1000);
  expect(await world.call('new')).toHaveProperty('id');
});

test('a token is accepted only while its judge accepts it, and is sent nowhere but to its home', async () => {
  const [token, home] = [fc.constantFrom('x', 'y', 'jwt'), fc.constantFrom('a', 'b')];
  const step = fc.oneof(
    { arbitrary: fc.record({ token, home }), weight: 5 },
    { arbitrary: fc.record({ ms: fc.nat(5000) }), weight: 3 },
    { arbitrary: fc.record({ toggle: fc.constantFrom('a/x', 'b/x', 'a/y') }), weight: 1 },
    { arbitrary: fc.record({ down: fc.boolean() }), weight: 1 },
    {
      arbitrary: fc.record({ config: fc.record({ groups: fc.subarray(['dev', 'ops']), trusts: fc.boolean() }) }),
      weight: 1,
    },
  );
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 20, maxLength: 60 }), async (steps) => {
      const world = simulation({ accepted: ['a/x', 'b/y'] });
      const changedAt = new Map();
      const quietFor = (key) => performance.now() - (changedAt.get(key) ?? -Infinity);
      for (const { token, home, ms = 0, toggle, ...change } of steps) {
        await vi.advanceTimersByTimeAsync(ms);
        Object.assign(world, change);
        if (toggle && !world.accepted.delete(toggle)) world.accepted.add(toggle);
        if (toggle || 'down' in change) changedAt.set(toggle ?? 'down', performance.now());
        if (!token) continue;

        world.sent.length = 0;
        const outcome = await world.call(token, home);
        const key = `${home}/${token}`;
        expect(world.sent.filter((sent) => token === 'jwt' || sent !== key)).toEqual([]);
        if (token === 'jwt') {
          const good = world.config.trusts && Date.now() < world.expiresAt;
          expect(outcome.credential?.user.groups ?? outcome).toEqual(good ? world.config.groups : 'UNAUTHENTICATED');
        } else if (quietFor(key) >= DECISION_TTL_MS) {
          if (!world.accepted.has(key)) expect(['UNAUTHENTICATED', 'UNAVAILABLE']).toContain(outcome);
          else if (!world.down && quietFor('down') >= 500)
            expect(outcome).toMatchObject({ home, credential: { token } });
        }
      }
    }),
    { seed: 5, numRuns: 150 },
  );
});
