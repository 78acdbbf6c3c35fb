import { expect, test } from 'vitest';
import { proxyFromEnvironment } from '../../../src/cluster/connection/proxyEnvironment.ts';

const PROXY = 'http://proxy.test:3128';

test.each([
  ['https://api.corp.test', '', true],
  ['https://api.corp.test', '*', false],
  ['https://api.corp.test', 'other.test, CORP.test', false],
  ['https://corp.test', 'corp.test', false],
  ['https://notcorp.test', 'corp.test', true],
  ['https://api.corp.test', '.corp.test', false],
  ['https://corp.test', '.corp.test', true],
  ['https://api.corp.test', '*.corp.test', false],
  ['https://api.corp.test', 'corp.test:443', false],
  ['https://api.corp.test:6443', 'corp.test:443', true],
  ['https://10.96.0.1', '10.96.0.0/12', false],
  ['https://10.112.0.1', '10.96.0.0/12', true],
  ['https://10.96.0.1', '10.96.0.0/99,0.1', true],
  ['https://10.96.0.1:6443', '10.96.0.1:6443', false],
  ['https://[fd00::1]:6443', 'fd00::/8', false],
  ['https://[fd00::1]:6443', '[fd00:0::1]:6443', false],
  ['https://localhost:6443', '', false],
  ['https://127.0.0.2:6443', '', false],
  ['https://[::1]:6443', '', false],
])('%s with NO_PROXY=%s uses the proxy: %s', (url, NO_PROXY, proxied) => {
  expect(proxyFromEnvironment(new URL(url), { HTTPS_PROXY: PROXY, NO_PROXY })).toBe(proxied ? PROXY : undefined);
});

test('each scheme has its own variable, in either case, and the proxy needs no scheme', () => {
  const [secure, plain] = [new URL('https://corp.test'), new URL('http://corp.test')];
  expect(proxyFromEnvironment(secure, { HTTP_PROXY: PROXY })).toBeUndefined();
  expect(proxyFromEnvironment(plain, { HTTPS_PROXY: PROXY })).toBeUndefined();
  expect(proxyFromEnvironment(plain, { http_proxy: PROXY })).toBe(PROXY);
  expect(proxyFromEnvironment(secure, { https_proxy: 'proxy.test:3128' })).toBe(PROXY);
  expect(proxyFromEnvironment(secure, { https_proxy: PROXY, no_proxy: 'corp.test' })).toBeUndefined();
});
