import { CompactSign } from 'jose';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { KeySet } from '../../../src/identity/jwt/keySet.ts';
import { memoryLog } from '../../support/gateway.ts';
import { signingKey } from '../../support/oidcProvider.ts';

const ISSUER = 'https://issuer.test';
const [first, second] = [signingKey('ES256'), signingKey('ES256')];
const signedBy = ({ alg, kid, privateKey }) =>
  new CompactSign(Buffer.from('{}')).setProtectedHeader({ alg, kid }).sign(privateKey);

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

async function keySetOf(settings) {
  const issuer = { name: ISSUER, keys: [first], down: false, fetches: 0, ...settings };
  async function reply(body) {
    if (issuer.down) throw new Error('It is down.');
    return body;
  }
  const client = {
    discover: () => reply({ issuer: issuer.name, jwks_uri: `${ISSUER}/keys` }),
    json() {
      issuer.fetches++;
      const keys = issuer.keys.map(({ publicKey, kid }) => ({ ...publicKey.export({ format: 'jwk' }), kid }));
      return reply({ keys: [{ kty: 'unheard of' }, ...keys] });
    },
  };
  const { log, logs } = memoryLog();
  const keys = new KeySet({ issuer: ISSUER, client, log });
  onTestFinished(() => keys.close());
  await vi.advanceTimersByTimeAsync(0);
  const judge = async (key) =>
    keys.verify(await signedBy(key)).then(
      () => 'accepted',
      ({ code }) => code,
    );
  return { issuer, keys, judge, logs };
}

test('tokens with unknown key ids cause three fetches at once, and then one in five seconds', async () => {
  const { issuer, judge } = await keySetOf();
  for (let tick = 0; tick < 60; tick++) {
    const unknown = [1, 2, 3].map((at) => judge({ ...second, kid: `${tick}.${at}` }));
    expect(await Promise.all(unknown)).toEqual(Array(3).fill('UNAUTHENTICATED'));
    await vi.advanceTimersByTimeAsync(250);
  }
  expect(issuer.fetches).toBe(1 + 3 + 2);
  expect(await judge(first)).toBe('accepted');
  issuer.keys = [second];
  await vi.advanceTimersByTimeAsync(5000);
  expect([await judge(second), await judge(first)]).toEqual(['accepted', 'UNAUTHENTICATED']);
});

test('a withdrawn key stops counting within five minutes, but not because the issuer is down', async () => {
  const { issuer, keys } = await keySetOf();
  const signer = await keys.verify(await signedBy(first));
  issuer.down = true;
  await vi.advanceTimersByTimeAsync(3_600_000);
  expect(keys.has(signer)).toBe(true);
  issuer.down = false;
  await vi.advanceTimersByTimeAsync(10_000);
  issuer.keys = [second];
  await vi.advanceTimersByTimeAsync(300_000);
  expect(keys.has(signer)).toBe(false);
});

test.each([
  [{ down: true }, 'It is down.'],
  [{ name: `${ISSUER}/` }, `Its discovery document names the issuer "${ISSUER}/".`],
])('an issuer with %j is unavailable, is logged once, and recovers', async (settings, reason) => {
  const { issuer, judge, logs } = await keySetOf(settings);
  await vi.advanceTimersByTimeAsync(60_000);
  expect([await judge(first), logs.map((line) => line.reason)]).toEqual(['UNAVAILABLE', [reason]]);
  Object.assign(issuer, { down: false, name: ISSUER });
  expect(await judge(first)).toBe('accepted');
});
