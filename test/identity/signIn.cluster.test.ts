import { writeFileSync } from 'node:fs';
import { createClient } from 'graphql-ws';
import { describe, expect, test } from 'vitest';
import WebSocket from 'ws';
import { GITJOBS } from '../../src/plugins/gitjob/types.ts';
import { ref, sharedCluster, unique } from '../support/cluster.ts';
import { faultProxy } from '../support/faultProxy.ts';
import { gatewayOn } from '../support/gateway.ts';
import { aGitJob } from '../support/objects.ts';
import { oidcProvider } from '../support/oidcProvider.ts';
import { subscribe, TRANSPORTS } from '../support/subscribe.ts';
import { eventually } from '../support/waiting.ts';

const RBAC = 'rbac.authorization.k8s.io';
const ROLE_BINDINGS = ref(`${RBAC}/v1`, 'RoleBinding', 'rolebindings');
const cluster = sharedCluster();
const proxy = await faultProxy(cluster);
const namespace = await cluster.namespace();
await cluster.create(GITJOBS, aGitJob(namespace, 'site'));
const PATH = `/v1/namespaces/${namespace}/gitjobs/site`;
const COUNT = `{ gitJobs(namespace: "${namespace}") { totalCount } }`;

const provider = await oidcProvider({ groups: { bob: [namespace] } });
const gateway = await gatewayOn(cluster, {
  kubeconfig: proxy.kubeconfig,
  clusters: ['home=sandbox', 'other=sandbox'],
  authenticationConfig: provider.authenticationConfig(),
  loginIssuer: provider.url,
  loginClientId: provider.clientId,
});

/** Gives a group every right in the namespace. Returns the function that revokes them. */
async function admit(group) {
  const metadata = { namespace, name: group };
  const roleRef = { apiGroup: RBAC, kind: 'ClusterRole', name: 'cluster-admin' };
  await cluster.create(ROLE_BINDINGS, { metadata, roleRef, subjects: [{ kind: 'Group', name: group }] });
  await eventually(() => cluster.kubectl(['get', 'pods', '-n', namespace, '--as', 'anyone', '--as-group', group]));
  return () => cluster.delete(ROLE_BINDINGS, metadata);
}
await admit(namespace);
const tokenOf = (issuer, claims) => issuer.sign({ email: 'ada@example.com', groups: [namespace], ...claims });
const inSeconds = (seconds) => Math.ceil(Date.now() / 1000) + seconds;

describe('a person who has signed in', () => {
  test('reads and writes as themselves in every cluster, and their token goes to none', async () => {
    const { id_token: token } = await provider.signIn('bob');
    const bob = gateway.as(token);
    const viewer = { username: 'bob@example.com', groups: [namespace, 'system:authenticated'] };
    expect(await bob.data('{ a: viewer { username groups } b: viewer(cluster: "other") { username groups } }')).toEqual(
      { a: viewer, b: viewer },
    );
    expect(await bob.data(`{ gitJobs(namespace: "${namespace}", clusters: ["*"]) { totalCount } }`)).toEqual({
      gitJobs: { totalCount: 2 },
    });
    expect((await bob.graphql('{ nodes { totalCount } }')).codes).toEqual(['FORBIDDEN']);
    expect((await bob.rest('GET', '/v1/nodes?live')).json.detail).toContain('User "bob@example.com"');

    const patched = await bob.rest('PATCH', `/clusters/other${PATH}`, {
      body: { metadata: { labels: { by: 'bob' } } },
    });
    expect(patched.status).toBe(200);
    const write = proxy.calls.findLast(({ method }) => method === 'PATCH');
    expect(write.headers).toMatchObject({ 'impersonate-user': viewer.username, 'impersonate-group': namespace });
    expect(gateway.logs.findLast(({ msg }) => msg === 'mutation')).toMatchObject({
      user: viewer.username,
      cluster: 'other',
    });
    expect(JSON.stringify([proxy.calls, gateway.logs])).not.toContain(token);
  });

  test('is told why a token is refused, and that token goes to no cluster either', async () => {
    const token = await tokenOf(provider, { aud: 'elsewhere' });
    const { status, json } = await gateway.as(token).rest('GET', PATH);
    expect([status, json.detail]).toEqual([401, 'The token was not accepted: it is meant for another audience.']);
    expect(proxy.calls.filter((call) => call.token === token)).toEqual([]);
  });

  test('does not keep Kubernetes tokens from working, and their writes are logged by name too', async () => {
    const user = await cluster.user();
    expect((await gateway.as(user.token).rest('DELETE', PATH)).status).toBe(403);
    expect(gateway.logs.findLast(({ msg }) => msg === 'mutation')).toMatchObject({
      user: user.username,
      outcome: 'FORBIDDEN',
    });
  });

  test('cannot flood the issuer with unknown key ids', async () => {
    const [before, from] = [provider.requests.length, Date.now()];
    for (let at = 0; at < 40; at++) {
      const token = await provider.sign({}, { header: { kid: `unknown-${at}` } });
      expect((await gateway.as(token).rest('GET', PATH)).status).toBe(401);
    }
    expect(provider.requests.length - before).toBeLessThanOrEqual(3 + (Date.now() - from) / 5000);
  });
});

describe.concurrent("at a token's expiry", () => {
  test.for(TRANSPORTS)('a subscription over %s ends', async (transport, context) => {
    const exp = inSeconds(10);
    const token = await tokenOf(provider, { exp });
    const stream = subscribe(transport, { url: gateway.url, token, query: `subscription ${COUNT}` }, context);
    await eventually(() => expect(stream.ended).toBe(true));
    expect(Date.now()).toBeGreaterThanOrEqual(exp * 1000);
    expect(stream.messages[0]).toEqual({ data: { gitJobs: { totalCount: 1 } } });
    expect(JSON.stringify([stream.messages.at(-1), stream.error])).toContain('UNAUTHENTICATED');
    expect((await gateway.as(token).graphql(COUNT)).status).toBe(401);
  });

  test('a wait goes on, and still ends on a revoked right', async () => {
    const group = unique('group');
    const revoke = await admit(group);
    const caller = gateway.as(await tokenOf(provider, { groups: [group], exp: inSeconds(10) }));
    let outcome: number | undefined;
    void caller.rest('POST', `${PATH}/trigger?wait=100`).then(({ status }) => {
      outcome = status;
    });
    await eventually(async () => expect((await caller.rest('GET', PATH)).status).toBe(401));
    await new Promise((resolve) => setTimeout(resolve, 1500));
    expect(outcome).toBeUndefined();
    await revoke();
    await eventually(() => expect(outcome).toBe(403));
  });
});

test('an issuer that is down does not stop the start, and the file is followed under an open subscription', async () => {
  const issuer = Object.assign(await oidcProvider(), { down: true });
  const authenticationConfig = issuer.authenticationConfig();
  const own = await gatewayOn(cluster, { authenticationConfig, auth: undefined });
  const ada = own.as(await tokenOf(issuer));
  expect([(await ada.graphql(COUNT)).codes, (await own.as(undefined).graphql(COUNT)).codes]).toEqual([
    ['UNAVAILABLE'],
    ['UNAUTHENTICATED'],
  ]);
  issuer.down = false;
  await expect.poll(async () => (await ada.graphql(COUNT)).codes).toEqual([]);
  const stream = ada.subscribe('ws', `subscription ${COUNT}`);
  await stream.next();

  writeFileSync(authenticationConfig, 'jwt: [');
  await expect.poll(() => own.logs.find(({ msg }) => msg.includes('last good one'))?.reason).toContain('line 1');
  expect([(await ada.graphql(COUNT)).codes, stream.ended]).toEqual([[], false]);

  issuer.authenticationConfig([
    issuer.authenticator({ claimValidationRules: [{ expression: 'has(claims.mfa)', message: 'use MFA' }] }),
  ]);
  await expect.poll(() => stream.ended).toBe(true);
  expect(JSON.stringify([stream.messages, stream.error])).toContain('use MFA');
  expect((await ada.graphql(COUNT)).status).toBe(401);
  expect((await own.as(await tokenOf(issuer, { mfa: true })).graphql(COUNT)).codes).toEqual([]);
});

test.each([
  ['a cluster', () => false],
  ['a cluster too old for SelfSubjectReview', (call) => call.path.endsWith('/selfsubjectreviews') && call.refuse(404)],
])("a proxy that drops the headers does not lend callers the gateway's rights in %s", async (_, asOfItsAge) => {
  const dropping = await faultProxy(cluster);
  dropping.intercept = (call) => {
    for (const name of Object.keys(call.headers)) if (name.startsWith('impersonate-')) delete call.headers[name];
    return asOfItsAge(call);
  };
  const own = await gatewayOn(cluster, {
    kubeconfig: dropping.kubeconfig,
    authenticationConfig: provider.authenticationConfig(),
  });
  const ada = own.as(await tokenOf(provider));
  for (const { status, json } of [await ada.rest('GET', '/v1/nodes'), await ada.rest('DELETE', PATH)]) {
    expect([status, json.detail]).toEqual([503, expect.stringContaining('Impersonation has no effect')]);
  }
  dropping.intercept = asOfItsAge;
  await expect.poll(async () => (await ada.rest('GET', '/v1/nodes')).status).toBe(403);
});

test.each([
  [{ authenticationConfig: '/nonexistent.yaml' }, /authentication config \/nonexistent.yaml: ENOENT/],
  [
    {
      authenticationConfig: provider.authenticationConfig(),
      kubeconfig: cluster.kubeconfigFor({ token: 'a', as: 'b' }),
    },
    /has "as" settings/,
  ],
  [{ loginIssuer: provider.url }, /go together/],
  [{ loginIssuer: 'http://issuer.test', loginClientId: 'a' }, /must be an https URL/],
])('bad options stop the start (%#)', (options, cause) => expect(gatewayOn(cluster, options)).rejects.toThrow(cause));

describe('a token with many groups', async () => {
  const direct = await gatewayOn(cluster, { authenticationConfig: provider.authenticationConfig() });
  const withGroups = async (count) => {
    const groups = Array.from({ length: count }, (_, at) => `department-of-many-teams-and-projects-${at}`);
    return direct.as(await provider.sign({ email: 'many@example.com', groups }));
  };

  test('is taken up to 64 KiB, on every transport', async () => {
    const caller = await withGroups(1050);
    expect(caller.token.length).toBeGreaterThan(60_000);
    for (const transport of TRANSPORTS)
      expect((await caller.subscribe(transport, '{ __typename }').next()).data).toBeDefined();
    expect((await caller.data('{ viewer { groups } }')).viewer.groups).toHaveLength(1051);
  });

  test.each([1200, 5000])('is refused with a problem document when it has %i', async (count) => {
    const caller = await withGroups(count);
    const { status, headers, json } = await caller.rest('GET', PATH);
    expect([status, json.code]).toEqual([431, 'LIMIT_EXCEEDED']);
    expect(headers.get('content-type')).toContain('application/problem+json');
    const socket = caller.subscribe('ws', '{ __typename }');
    await expect.poll(() => socket.error).toMatchObject({ code: 1009 });
  });
});

describe('the pages', () => {
  test('get their settings with no token, under every prefix', async () => {
    const settings = {
      issuer: provider.url,
      clientId: provider.clientId,
    };
    for (const prefix of ['', '/clusters/other']) {
      expect((await gateway.as(undefined).rest('GET', `${prefix}/login.json`)).json).toEqual(settings);
    }
  });

  test("may call the issuer's endpoints, wherever they are", async () => {
    const issuer = await oidcProvider();
    const document = { token_endpoint: 'https://tokens.test/token', revocation_endpoint: 'https://a;script-src/' };
    issuer.intercept = (_, response) => response.end(JSON.stringify(document));
    const options = {
      authenticationConfig: issuer.authenticationConfig(),
      loginIssuer: issuer.url,
      loginClientId: 'a',
      loginScopes: ['groups email'],
    };
    const own = await gatewayOn(cluster, options);
    expect((await own.rest('GET', '/login.json')).json.scopes).toEqual(['openid', 'groups', 'email']);
    for (const path of ['/', '/graphql']) {
      const policy = async () =>
        (await own.rest('GET', path, { headers: { accept: 'text/html' } })).headers.get('content-security-policy');
      await expect
        .poll(async () => (await policy()).split('; ').at(-1))
        .toBe(`connect-src 'self' ${issuer.url} https://tokens.test`);
    }
  });
});

describe("a caller's own Impersonate-* header", async () => {
  const personal = await gatewayOn(cluster, { auth: 'kubeconfig' });
  const callers = {
    'a token': gateway,
    'a JWT': gateway.as(await tokenOf(provider)),
    'no token': personal.as(undefined),
  };

  test.each(Object.keys(callers))('is refused with %s, and nothing is written', async (mode) => {
    for (const name of ['Impersonate-User', 'impersonate-group', 'Impersonate-Uid', 'Impersonate-Extra-a.b%2fc']) {
      const headers = { [name]: 'eve' };
      const { status, json } = await callers[mode].rest('DELETE', PATH, { headers });
      expect([status, json.code]).toEqual([400, 'BAD_USER_INPUT']);
      const { json: result } = await callers[mode].rest('POST', '/graphql', { headers, body: { query: COUNT } });
      expect(result.errors[0].extensions.code).toBe('BAD_USER_INPUT');
    }
    expect(await cluster.get(GITJOBS, { namespace, name: 'site' })).toBeDefined();
  });

  test("is refused among a WebSocket's connectionParams", async () => {
    const connectionParams = { 'Impersonate-User': 'eve' };
    const client = createClient({
      url: `${personal.url}/graphql`,
      webSocketImpl: WebSocket,
      connectionParams,
      retryAttempts: 0,
    });
    await expect(client.iterate({ query: COUNT }).next()).rejects.toMatchObject({ code: 4400 });
  });

  test('and a gateway with no login says so', async () => {
    expect((await personal.rest('GET', '/login.json')).json).toEqual({});
  });
});
