/** One AuthenticationConfiguration is given to the gateway and to a real API server, and both get the same tokens. */
import { createHmac } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeJwt } from 'jose';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ignoring } from '../../../src/base/errors.ts';
import { Connection } from '../../../src/cluster/connection/connection.ts';
import { bearer, OWN_CREDENTIAL } from '../../../src/cluster/connection/credential.ts';
import { loadClusterConfig } from '../../../src/cluster/connection/kubeconfig.ts';
import { TrustedIssuers } from '../../../src/identity/jwt/trustedIssuers.ts';
import { ownCluster } from '../../support/cluster.ts';
import { exec } from '../../support/exec.ts';
import { cleanUp, memoryLog } from '../../support/gateway.ts';
import { oidcProvider, signingKey } from '../../support/oidcProvider.ts';

const [rsa, ec, stranger] = [signingKey(), signingKey('ES256'), signingKey()];
const provider = await oidcProvider({ keys: [rsa, ec], groups: { bob: ['dev', 'ops'] } });
const rotating = await oidcProvider();
const [CI, PREFIXED, CEL, HIDDEN] = ['ci/', 'prefixed', 'cel', 'hidden'].map((path) => `${provider.url}/${path}`);

/** Further issuers with the provider's keys, and an endpoint for distributed claims. */
provider.intercept = (request, response) => {
  const path = /^(\/\w+)\/(\.well-known\/openid-configuration|metadata)$/.exec(request.url)?.[1];
  const issuer = path && [CI, PREFIXED, CEL, HIDDEN].find((url) => url.includes(path));
  if (issuer && request.url.endsWith('metadata') === (issuer === HIDDEN)) {
    return response.end(JSON.stringify({ issuer, jwks_uri: `${provider.url}/jwks` }));
  }
  return request.url === '/groups' && response.end(request.headers.authorization?.slice('Bearer '.length));
};

const CEL_CLAIMS = {
  text: ' \u212a\u00c9a\u{1f600}B,c\u0085',
  name: 'Ada.Lovelace@Example.com',
  roles: ['team-a', 'admin', 'team-b', 'admin'],
  count: 5,
  none: null,
  realm: { access: { roles: ['x'] }, 'a.b': 'dotted' },
  constructor: 'builder',
};
const EXPRESSIONS = [
  '"[" + claims.text.trim().lowerAscii() + "]"',
  '"[" + (claims.text.trim()) . upperAscii() + "]"',
  'claims.text.substring(4, 6) + claims.text.charAt(4) + string(claims.text.indexOf("B")) + string(size(claims.text))',
  'claims.name.split("@")[0].lowerAscii().replace(".", "$&")',
  'claims.name.replace("a", "_", 1) + claims.name.replace("", "-", 3)',
  'claims.name.substring(claims.name.lastIndexOf(".") + 1)',
  'claims.name.substring(99)',
  'string(claims.name.matches("(?i)^[[:alpha:].]+@example\\\\.com\\\\z"))',
  'string(matches(claims.name, "^Lovelace"))',
  'claims.name.find("[a-z]{3,}")',
  'claims.name.findAll("[A-Z]").join("")',
  'dyn(claims.roles).filter(r, r.startsWith("team-")).map(r, "oidc:" + r).join(",")',
  'string("admin" in claims.roles) + string(dyn(claims.roles).exists_one(r, r == "admin"))',
  'string(sets.contains(claims.roles, ["admin"])) + string(sets.intersects(claims.roles, ["x"]))',
  'string(sets.equivalent(claims.roles, ["admin", "team-a", "team-b"]))',
  'string(claims.count) + string(claims.count == 5) + string(claims.count > 4) + string(int(claims.count) / 2)',
  'string(claims.count - 1)',
  'string(claims.exp - claims.iat <= 600.0)',
  'string(timestamp(int(claims.exp)) - timestamp(int(claims.iat)) <= duration("10m"))',
  'string(claims.?missing.orValue("default"))',
  'string(claims.?realm.?access.?groups.hasValue()) + string(has(claims.realm.access))',
  'string(has(claims.none)) + string(claims.none == null) + string(has(claims.toString))',
  'string(claims.realm["a.b"]) + string(claims.realm.access.roles[0]) + string(claims.constructor)',
  'string(claims.missing)',
  'string(claims.missing == "a" || true)',
  'string(claims.roles[9])',
  'string(claims.name == 5)',
  'string(claims.name + claims.count)',
  'string(type(claims.roles) == list)',
  '[string(claims.name), "b"].join("/")',
];

const authenticator = (url, settings) => provider.authenticator({ ...settings, issuer: { url, ...settings.issuer } });
const config = provider.authenticationConfig([
  provider.authenticator(),
  rotating.authenticator(),
  authenticator(HIDDEN, { issuer: { discoveryURL: `${HIDDEN}/metadata` } }),
  authenticator(PREFIXED, {
    issuer: { audiences: ['kubegate', 'other'], audienceMatchPolicy: 'MatchAny' },
    claimValidationRules: [{ claim: 'hd', requiredValue: 'example.com' }],
    claimMappings: {
      username: { claim: 'sub', prefix: 'oidc:' },
      groups: { claim: 'roles', prefix: 'oidc:' },
      uid: { claim: 'oid' },
    },
  }),
  authenticator(CI, {
    claimValidationRules: [{ expression: 'claims.repository_owner == "acme"', message: 'only acme may' }],
    claimMappings: {
      username: { expression: '"github:" + claims.sub' },
      groups: { expression: 'claims.?teams.orValue(["github:" + claims.repository])' },
      uid: { expression: 'claims.run_id' },
      extra: [
        { key: 'github.com/ref', valueExpression: 'claims.ref' },
        { key: "github.com/(odd)%41:*'", valueExpression: 'claims.?labels.orValue([])' },
      ],
    },
    userValidationRules: [
      { expression: 'user.groups.all(g, !g.endsWith("/secret"))' },
      { expression: '!("JTI=revoked" in user.extra[?"authentication.kubernetes.io/credential-id"].orValue([]))' },
    ],
  }),
  authenticator(CEL, {
    claimMappings: {
      username: { claim: 'sub', prefix: '' },
      extra: EXPRESSIONS.map((source, at) => ({
        key: `cel.test/${at}`,
        valueExpression: `claims.at == ${at}.0 ? ${source} : ""`,
      })),
    },
  }),
]);

const cluster = await ownCluster({
  gitJobs: false,
  controllerManager: false,
  apiServerFlags: { 'authentication-config': config },
});
const connection = new Connection(loadClusterConfig(cluster));
const issuers = new TrustedIssuers(config, memoryLog().log);
cleanUp(() => Promise.all([issuers.close(), connection.close()]));

async function whoIs(client) {
  const review = {
    method: 'POST',
    path: '/apis/authentication.k8s.io/v1/selfsubjectreviews',
    body: {},
    harmless: true,
  };
  const { extra: { 'authentication.kubernetes.io/credential-id': _, ...extra } = {}, ...user } = (
    await client.json(review)
  ).status.userInfo;
  return { ...user, extra };
}

/** Whom the API server sees when it gets the token itself, and when the gateway impersonates. Undefined if refused. */
async function verdicts(token) {
  const refused = ignoring('UNAUTHENTICATED');
  const verified = await issuers.verify(token).catch(refused);
  return {
    apiServer: await whoIs(connection.as(bearer(token))).catch(refused),
    gateway: verified && (await whoIs(connection.as({ type: 'impersonated', user: verified.user }))),
  };
}

async function expectBoth(token, username) {
  const { apiServer, gateway } = await verdicts(await token);
  expect(gateway).toEqual(apiServer);
  expect(gateway?.username).toBe(username);
}

const inSeconds = (seconds) => Math.floor(Date.now() / 1000) + seconds;
const ADA = 'ada@example.com';
const person = (claims, options) => provider.sign({ email: ADA, ...claims }, options);
const prefixed = (claims) => provider.sign({ iss: PREFIXED, hd: 'example.com', oid: '42', ...claims });
const JOB = 'repo:acme/shop:ref:refs/heads/main';
const job = (claims) =>
  provider.sign({
    iss: CI,
    sub: JOB,
    repository: 'acme/shop',
    repository_owner: 'acme',
    ref: 'refs/heads/main',
    run_id: '7',
    jti: 'a1',
    ...claims,
  });
const distributed = async (token) =>
  person({
    _claim_names: { groups: 'source' },
    _claim_sources: { source: { endpoint: `${provider.url}/groups`, access_token: await token } },
  });

async function forged(header, sign) {
  const signed = `${Buffer.from(JSON.stringify(header)).toString('base64url')}.${(await person()).split('.')[1]}`;
  return `${signed}.${sign(signed)}`;
}
const PUBLIC_KEY = rsa.publicKey.export({ type: 'spki', format: 'pem' });

test('the API server has found every issuer', async () => {
  for (const token of [
    person(),
    prefixed(),
    job(),
    person({ iss: HIDDEN }),
    person({ iss: CEL, at: -1 }),
    rotating.sign({ email: ADA }),
  ]) {
    await expect.poll(async () => (await verdicts(await token)).apiServer).toBeDefined();
  }
});

describe('both accept, as the same user,', () => {
  test.each([
    ['a token from a real sign-in', async () => (await provider.signIn('bob')).id_token, 'bob@example.com'],
    ['ES256', () => person({}, { key: ec })],
    ['PS384', () => person({}, { header: { alg: 'PS384' } })],
    ['no key id', () => person({}, { key: ec, header: { kid: undefined } })],
    ['a list of audiences', () => person({ aud: ['x', 'kubegate'] })],
    ['nbf within the leeway', () => person({ nbf: inSeconds(55) })],
    ['iat in the future', () => person({ iat: inSeconds(9000) })],
    ['exp as text, and with a fraction', () => person({ exp: `${inSeconds(60)}.5` })],
    ['a verified e-mail address', () => person({ email_verified: true })],
    ['groups as text', () => person({ groups: 'a, b' })],
    ['groups as a list', () => person({ groups: ['b', 'a,c', 'b', 'two words'] })],
    ['null for groups', () => person({ groups: null })],
    ['an empty group', () => person({ groups: ['', 'a'] })],
    [
      'non-ASCII names',
      () => person({ email: 'zo\u00eb\u5f20\u{1f600}', groups: ['\u00e9quip\u00e0'] }),
      'zo\u00eb\u5f20\u{1f600}',
    ],
    ['a discoveryURL', () => person({ iss: HIDDEN })],
    ['prefixes and a uid', () => prefixed({ aud: 'other', roles: ['system:masters'] }), 'oidc:ada'],
    ['an unverified address that is not the user name', () => prefixed({ email_verified: false }), 'oidc:ada'],
    ["a CI provider's claims", () => job(), `github:${JOB}`],
    ['empty values from expressions', () => job({ teams: ['', 'a'], ref: '', run_id: '' }), `github:${JOB}`],
    ['null from an expression', () => job({ ref: null }), `github:${JOB}`],
    ['an extra with an odd key', () => job({ labels: ['\u00fc', 'b'] }), `github:${JOB}`],
  ])('%s', (_, token, username = ADA) => expectBoth(token(), username));

  test('distributed groups', async () => {
    const token = await distributed(provider.sign({ groups: ['far'] }));
    await expect.poll(async () => (await verdicts(token)).apiServer?.groups).toContain('far');
    await expectBoth(token, ADA);
  });
});

describe('both refuse', () => {
  test.each([
    ['an expired token', () => person({ exp: inSeconds(-1) })],
    ['no exp', () => person({ exp: undefined })],
    ['an exp that is no time', () => person({ exp: 'never' })],
    ['a token that is not valid yet', () => person({ nbf: inSeconds(75) })],
    ['a wrong audience', () => person({ aud: 'other' })],
    ['no audience', () => person({ aud: undefined })],
    ['a wrong key', () => person({}, { key: stranger })],
    ["a wrong key under a good key's id", () => person({}, { key: stranger, header: { kid: rsa.kid } })],
    ["a good key under another's id", () => person({}, { header: { kid: ec.kid } })],
    ["another issuer's key", () => rotating.sign({ iss: provider.url, email: ADA })],
    [
      'a key in its own header',
      () => person({}, { key: stranger, header: { jwk: stranger.publicKey.export({ format: 'jwk' }) } }),
    ],
    ['alg: none', () => forged({ alg: 'none' }, () => '')],
    [
      'HS256 with the public key',
      () =>
        forged({ alg: 'HS256', kid: rsa.kid }, (text) =>
          createHmac('sha256', PUBLIC_KEY).update(text).digest('base64url'),
        ),
    ],
    ['a part too many', async () => `${await person()}.x`],
    ['an unverified e-mail address', () => person({ email_verified: false })],
    ['email_verified as text', () => person({ email_verified: 'true' })],
    ['null for email_verified', () => person({ email_verified: null })],
    ['no user claim', () => person({ email: undefined })],
    ['a number for the user', () => person({ email: 7 })],
    ['a number for sub', () => person({ sub: 7 })],
    ['a number among the groups', () => person({ groups: ['a', 1] })],
    ['nested groups', () => person({ groups: [['a']] })],
    ['a missing required claim', () => prefixed({ hd: undefined })],
    ['another value of a required claim', () => prefixed({ hd: 'example.org' })],
    ['a missing uid claim', () => prefixed({ oid: undefined })],
    ['a failed claim rule', () => job({ repository_owner: 'other' })],
    ['a rule over a missing claim', () => job({ repository_owner: undefined })],
    ['a failed user rule', () => job({ repository: 'acme/secret' })],
    ['a revoked credential id', () => job({ jti: 'revoked' })],
    ['a number from the uid expression', () => job({ run_id: 7 })],
    ['numbers from the groups expression', () => job({ teams: [1] })],
    ['distributed groups that are no JWT', () => distributed('nonsense')],
    ['distributed groups with a wrong key', () => distributed(provider.sign({ groups: ['far'] }, { key: stranger }))],
    ['distributed groups with no source', () => person({ _claim_names: { groups: 'source' } })],
  ])('%s', (_, token) => expectBoth(token(), undefined));
});

describe('only the gateway refuses', () => {
  test.each([
    ['an empty user', () => person({ email: '' })],
    ['a system user', () => person({ email: 'system:admin' })],
    ['a system group', () => person({ groups: ['system:masters'] })],
    ['a group that a header would trim', () => person({ groups: [' system:masters'] })],
    ['a user that ends in a space', () => person({ email: 'ada ' })],
    ['a line break in the user', () => person({ email: 'ada\r\nImpersonate-Group: system:masters' })],
    ['a control character in the uid', () => prefixed({ oid: 'a\u0000b' })],
    ['a tab in an extra', () => job({ ref: 'a\tb' })],
  ])('%s', async (_, sign) => {
    const token = await sign();
    await expect(issuers.verify(token)).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
    await expect(connection.as(bearer(token)).json({ path: '/version' })).resolves.toHaveProperty('major');
  });
});

test.each(EXPRESSIONS.map((source, at) => [source, at]))('both evaluate %s alike', async (_, at) => {
  const { apiServer, gateway } = await verdicts(await provider.sign({ iss: CEL, at, ...CEL_CLAIMS }));
  expect(gateway).toEqual(apiServer);
  if (gateway) expect(Object.keys(gateway.extra)).toEqual([`cel.test/${at}`]);
});

test('both follow a rotation of the keys', async () => {
  const [old] = rotating.keys;
  const accepted = await issuers.verify(await rotating.sign({ email: ADA }));
  rotating.publish([stranger]);
  await expectBoth(rotating.sign({ email: ADA }), ADA);
  await expectBoth(rotating.sign({ email: ADA, jti: 'new' }, { key: old }), undefined);
  expect(accepted.isCurrent()).toBe(false);
});

test("a kubeconfig's oidc auth-provider renews its token in turn with kubectl", async () => {
  const settings = {
    'idp-issuer-url': provider.url,
    'idp-certificate-authority': provider.caFile,
    'client-id': provider.clientId,
    'id-token': await person({ exp: inSeconds(-60) }),
    'refresh-token': (await provider.signIn('bob')).refresh_token,
  };
  const kubeconfig = cluster.kubeconfigFor({ 'auth-provider': { name: 'oidc', config: settings } });
  const before = loadClusterConfig({ kubeconfig });
  const own = new Connection(before);
  onTestFinished(() => own.close());
  expect((await whoIs(own.as(OWN_CREDENTIAL))).username).toBe('bob@example.com');
  expect(decodeJwt(/id-token: (\S+)/.exec(readFileSync(kubeconfig, 'utf8'))[1]).sub).toBe('bob');
  expect(loadClusterConfig({ kubeconfig })).toEqual(before);

  // The provider takes each refresh token once, so kubectl can renew only with the one that was written back.
  const kubectl = (...args) => exec(join(cluster.bin, 'kubectl'), ['--kubeconfig', kubeconfig, ...args]);
  await kubectl('config', 'set-credentials', 'sandbox', `--auth-provider-arg=id-token=${settings['id-token']}`);
  const { stdout } = await kubectl('auth', 'whoami', '-o', 'jsonpath={.status.userInfo.username}');
  expect(stdout).toBe('bob@example.com');
});
