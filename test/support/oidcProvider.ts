import { execFileSync } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { CompactSign } from 'jose';
import Provider from 'oidc-provider';
import { Agent, request } from 'undici';
import { stringify } from 'yaml';
import { cleanUp } from './gateway.ts';

const CLIENT_ID = 'kubegate';
const REDIRECT_URI = 'http://127.0.0.1/';

/** A private key with which an issuer can sign. */
export function signingKey(alg = 'RS256', kid = randomUUID()) {
  const { privateKey, publicKey } = alg.startsWith('ES')
    ? generateKeyPairSync('ec', { namedCurve: 'P-256' })
    : generateKeyPairSync('rsa', { modulusLength: 2048 });
  return { alg, kid, privateKey, publicKey };
}

/**
 * A real OpenID provider on loopback, over HTTPS with a self-signed certificate (`ca`, `caFile`). It has one public
 * client, `clientId`, which must use PKCE and may redirect to any loopback address. With `secret` it is like Google: the
 * client needs that secret, and there is no scope `offline_access`.
 *
 * Its sign-in page has one field, `input[name=login]`, and one button. Any name signs in, as `{name}@example.com` with
 * the groups in `groups[name]`. The sign-out page has the button `button[name=logout]`.
 */
export async function oidcProvider({ tokenSeconds = 600, groups = {}, keys = [signingKey()], secret } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'kubegate-oidc-'));
  const [caFile, keyFile] = [join(folder, 'tls.crt'), join(folder, 'tls.key')];
  const newKey = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', keyFile];
  const names = ['-subj', '/CN=issuer', '-addext', 'subjectAltName=IP:127.0.0.1'];
  execFileSync('openssl', ['req', '-x509', ...newKey, '-out', caFile, ...names], { stdio: 'pipe' });
  const ca = readFileSync(caFile, 'utf8');
  const dispatcher = new Agent({ connect: { ca } });

  let handle: (request, response) => void;
  const server = createServer({ cert: ca, key: readFileSync(keyFile) }, (request, response) => {
    issuer.requests.push(request.url.split('?')[0]);
    if (issuer.down) request.socket.destroy();
    else if (!issuer.intercept?.(request, response)) handle(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `https://127.0.0.1:${server.address().port}`;
  cleanUp(async () => {
    server.close().closeAllConnections();
    await dispatcher.destroy();
    rmSync(folder, { recursive: true, force: true });
  });

  const issuer = {
    url,
    clientId: CLIENT_ID,
    ca,
    caFile,
    keys,
    /** The path of each request so far. */
    requests: [],
    /** While true, every connection is cut. */
    down: false,
    /** Sees each request first, and returns true when it has answered it. */
    intercept: undefined,

    /** Replaces the published keys. The first one signs. */
    publish(next) {
      issuer.keys = next;
      handle = handlerFor(new Provider(url, configuration(next, tokenSeconds, groups, secret)));
    },

    /** A token with any claims, over these defaults. A claim that is undefined is left out. */
    sign(claims = {}, { key = issuer.keys[0], header } = {}) {
      const now = Math.floor(Date.now() / 1000);
      const payload = { iss: url, aud: CLIENT_ID, sub: 'ada', iat: now, exp: now + tokenSeconds, ...claims };
      return new CompactSign(Buffer.from(JSON.stringify(payload)))
        .setProtectedHeader({ alg: key.alg, kid: key.kid, ...header })
        .sign(key.privateKey);
    },

    /** Goes through the authorization code flow as a browser would. Gives `id_token`, `refresh_token` and so on. */
    signIn: (name) => signIn(url, dispatcher, name),

    /** One entry of an AuthenticationConfiguration's `jwt` list. By default the user is the token's e-mail address. */
    authenticator: ({ issuer: issuerSettings, ...settings } = {}) => ({
      issuer: { url, audiences: [CLIENT_ID], certificateAuthority: ca, ...issuerSettings },
      claimMappings: { username: { claim: 'email', prefix: '' }, groups: { claim: 'groups', prefix: '' } },
      ...settings,
    }),

    /** Writes an AuthenticationConfiguration, always to the same file, and returns the path. */
    authenticationConfig(jwt = [issuer.authenticator()]) {
      const path = join(folder, 'authentication.yaml');
      const content = { apiVersion: 'apiserver.config.k8s.io/v1', kind: 'AuthenticationConfiguration', jwt };
      writeFileSync(path, stringify(content, { aliasDuplicateObjects: false }));
      return path;
    },
  };
  issuer.publish(keys);
  return issuer;
}

function configuration(keys, tokenSeconds, groups, secret) {
  const day = 86_400;
  return {
    clients: [
      {
        client_id: CLIENT_ID,
        token_endpoint_auth_method: secret ? 'client_secret_post' : 'none',
        client_secret: secret,
        grant_types: ['authorization_code', 'refresh_token'],
        redirect_uris: [REDIRECT_URI],
      },
    ],
    jwks: { keys: keys.map(({ privateKey, kid }) => ({ ...privateKey.export({ format: 'jwk' }), kid })) },
    ...(secret && { scopes: ['openid'] }),
    cookies: { keys: ['only for tests'] },
    claims: { email: ['email', 'email_verified'], profile: ['name', 'groups'] },
    conformIdTokenClaims: false,
    findAccount: (_, sub) => ({
      accountId: sub,
      claims: () => ({ sub, name: sub, email: `${sub}@example.com`, email_verified: true, groups: groups[sub] ?? [] }),
    }),
    clientBasedCORS: () => true,
    issueRefreshToken: () => true,
    ttl: {
      IdToken: tokenSeconds,
      AccessToken: tokenSeconds,
      RefreshToken: day,
      Grant: day,
      Session: day,
      Interaction: day,
    },
    // The library's own pages load a font from the internet.
    renderError: (context, details) => {
      context.body = details;
    },
    features: {
      devInteractions: { enabled: false },
      revocation: { enabled: true, allowedPolicy: () => true },
      rpInitiatedLogout: {
        logoutSource: (context, form) => {
          context.body = `<!doctype html>${form}<button form="op.logoutForm" name="logout" value="yes">Sign out</button>`;
        },
        postLogoutSuccessSource: (context) => {
          context.body = 'Signed out';
        },
      },
    },
  };
}

function handlerFor(provider) {
  // A test learns its gateway's port only after the provider has started.
  const onLoopback = (uri) => ['127.0.0.1', 'localhost'].includes(new URL(uri).hostname);
  Object.assign(provider.Client.prototype, {
    redirectUriAllowed: onLoopback,
    postLogoutRedirectUriAllowed: onLoopback,
  });
  const callback = provider.callback();
  return (request, response) =>
    request.url.startsWith('/interaction/')
      ? interact(provider, request, response).catch((error) => response.writeHead(400).end(error.message))
      : callback(request, response);
}

/** Asks for a name, and consents to everything. */
async function interact(provider, request, response) {
  const { prompt, params, session } = await provider.interactionDetails(request, response);
  if (prompt.name === 'login' && request.method === 'GET') {
    response.writeHead(200, { 'content-type': 'text/html' });
    return response.end('<!doctype html><form method="post"><input name="login"><button>Continue</button></form>');
  }
  const accountId = new URLSearchParams(await text(request)).get('login') ?? session.accountId;
  const grant = new provider.Grant({ accountId, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  return provider.interactionFinished(request, response, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  });
}

async function signIn(url, dispatcher, login) {
  const cookies = new Map();
  async function visit(path, form) {
    const { headers, body } = await request(new URL(path, url), {
      dispatcher,
      method: form ? 'POST' : 'GET',
      body: form && new URLSearchParams(form).toString(),
      headers: { cookie: [...cookies.values()].join('; '), 'content-type': 'application/x-www-form-urlencoded' },
    });
    for (const cookie of [headers['set-cookie'] ?? []].flat()) cookies.set(cookie.split('=')[0], cookie.split(';')[0]);
    return { location: headers.location, text: await body.text() };
  }
  const client = { client_id: CLIENT_ID, redirect_uri: REDIRECT_URI };
  const verifier = randomUUID() + randomUUID();
  const challenge = Buffer.from(await crypto.subtle.digest('SHA-256', Buffer.from(verifier))).toString('base64url');
  const asked = { response_type: 'code', scope: 'openid email profile', code_challenge_method: 'S256' };
  const form = await visit(`/auth?${new URLSearchParams({ ...client, ...asked, code_challenge: challenge })}`);
  const back = await visit((await visit(form.location, { login })).location);
  const code = new URL(back.location).searchParams.get('code');
  return JSON.parse(
    (await visit('/token', { ...client, grant_type: 'authorization_code', code, code_verifier: verifier })).text,
  );
}
