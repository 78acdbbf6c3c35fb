import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { delimiter, join } from 'node:path';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { Connection } from '../../../src/cluster/connection/connection.ts';
import { bearer, OWN_CREDENTIAL } from '../../../src/cluster/connection/credential.ts';
import { fromServiceAccount, loadClusterConfig } from '../../../src/cluster/connection/kubeconfig.ts';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { kubeconfigText } from '../../../src/sandbox/controlPlane.ts';
import { clientCertificate } from '../../support/clientCertificate.ts';
import { ownCluster } from '../../support/cluster.ts';
import { faultProxy } from '../../support/faultProxy.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { scratchFolders } from '../../support/scratch.ts';

const folderWith = scratchFolders();
const certificate = clientCertificate(folderWith(), '/O=system:masters/CN=certified');
const cluster = await ownCluster({
  controllerManager: false,
  users: ['ada', 'bob'],
  apiServerFlags: { 'client-ca-file': certificate.cert },
});
const { ada, bob, admin } = cluster.tokens;
const read = (path) => readFileSync(path, 'utf8');
const base64 = (path) => readFileSync(path, 'base64');
const ENTRY = { server: cluster.server, 'certificate-authority': cluster.certFile };
const fileWith = (text, beside) => join(folderWith({ config: text, ...beside }), 'config');

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

/** `who()` is the user that the API server takes this kubeconfig for. */
function connectTo(kubeconfig, config = loadClusterConfig({ kubeconfig })) {
  const connection = new Connection(config);
  const client = connection.as(OWN_CREDENTIAL);
  onTestFinished(() => connection.close());
  const review = { method: 'POST', path: '/apis/authentication.k8s.io/v1/selfsubjectreviews', body: {} };
  const userInfo = async (token) =>
    (await (token ? connection.as(bearer(token)) : client).json({ ...review, harmless: true })).status.userInfo;
  return { client, connection, userInfo, who: async (token) => (await userInfo(token)).username };
}

function skip(seconds) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + seconds * 1000, shouldAdvanceTime: true });
}

describe('the file', () => {
  const text = kubeconfigText(ENTRY, { token: ada });

  test.each([
    ['CRLF and a BOM', `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['empty documents around it', `---\n# nothing\n---\n${text}---\n`],
    ['a broken entry that is not used', text.replace('clusters:\n', 'clusters:\n  - name: old\n    cluster: {}\n')],
    ['a token that ends in a newline', kubeconfigText(ENTRY, { token: `${ada}\n` })],
  ])('may have %s', async (_, content) => {
    expect(await connectTo(fileWith(content)).who()).toBe('ada');
  });

  test('has paths that are relative to itself', async () => {
    const entry = { ...ENTRY, 'certificate-authority': 'pki/ca' };
    const beside = { 'pki/ca': read(cluster.certFile), crt: read(certificate.cert), key: read(certificate.key), ada };
    const as = (user) => connectTo(fileWith(kubeconfigText(entry, user), beside)).who();
    expect(await as({ tokenFile: './ada' })).toBe('ada');
    expect(await as({ 'client-certificate': 'crt', 'client-key': 'key' })).toBe('certified');
  });

  test('may be a KUBECONFIG list, in which the first to define a name wins', async () => {
    const first = {
      'current-context': 'mine',
      contexts: [{ name: 'mine', context: { cluster: 'sandbox', user: 'bob', namespace: 'ci' } }],
      users: [{ name: 'bob', user: { tokenFile: 'token' } }],
    };
    const loser = kubeconfigText(ENTRY, { token: admin });
    const paths = ['/nonexistent', fileWith(''), fileWith(JSON.stringify(first), { token: bob }), '', fileWith(text)];
    vi.stubEnv('KUBECONFIG', [...paths, fileWith(loser)].join(delimiter));
    expect(loadClusterConfig({}).namespace).toBe('ci');
    expect(await connectTo(undefined).who()).toBe('bob');
    expect(await connectTo(undefined, loadClusterConfig({ context: 'sandbox' })).who()).toBe('ada');
    expect(await connectTo(fileWith(loser)).who()).toBe('admin');
  });

  test('is ~/.kube/config by default', async () => {
    vi.stubEnv('KUBECONFIG', '');
    vi.stubEnv('HOME', folderWith({ '.kube/config': text }));
    expect(await connectTo(undefined).who()).toBe('ada');
  });

  test("is replaced in a pod by the service account's files", async () => {
    const files = { token: ada, namespace: 'ops', 'ca.crt': read(cluster.certFile) };
    const inPlace = Object.entries(files).map(([name, each]) => [
      `var/run/secrets/kubernetes.io/serviceaccount/${name}`,
      each,
    ]);
    vi.stubEnv('KUBERNETES_SERVICE_HOST', '127.0.0.1');
    vi.stubEnv('KUBERNETES_SERVICE_PORT', new URL(cluster.server).port);
    const config = fromServiceAccount(folderWith(Object.fromEntries(inPlace)));
    expect([await connectTo(undefined, config).who(), config.namespace]).toEqual(['ada', 'ops']);
    expect(() => fromServiceAccount(folderWith())).toThrow(/no service account token/);
  });

  test.each([
    ['a syntax error', `users:\n- user:\n    token: "${ada}\n  x: [`, /at line \d/],
    ['UTF-16 with no BOM', Buffer.from(text, 'utf16le').toString('latin1'), /not UTF-8/],
    ['no current context', text.replace(/current-context.*/, ''), /no current-context. Pass --context/],
    ['a missing user', text.replace('user: sandbox', 'user: eve'), /has no user "eve"/],
    ['no server', kubeconfigText({}, { token: ada }), /no cluster "sandbox" with a server/],
    ['a missing token file', kubeconfigText(ENTRY, { tokenFile: 'gone' }), /gone, which does not exist/],
    [
      'a CA that is none',
      kubeconfigText({ server: cluster.server, 'certificate-authority-data': 'eHg=' }, {}),
      /cannot be used/,
    ],
    ['a certificate with no key', kubeconfigText(ENTRY, { 'client-certificate': certificate.cert }), /no client-key/],
    [
      "another certificate's key",
      kubeconfigText(ENTRY, {
        'client-certificate': cluster.certFile,
        'client-key': join(cluster.folder, 'service-accounts.key'),
      }),
      /key is not the certificate's/,
    ],
  ])('with %s is refused, naming the file and quoting no token', (_, content, cause) => {
    const kubeconfig = fileWith(content);
    const load = () => loadClusterConfig({ kubeconfig });
    expect(load).toThrow(cause);
    expect(load).toThrow(kubeconfig);
    expect(load).not.toThrow(ada);
  });
});

describe('credentials', () => {
  test('a token file is read again after a minute, and at once when its token is rejected', async () => {
    const tokenFile = fileWith(`\ufeff${ada}\r\n`);
    const { who } = connectTo(cluster.kubeconfigFor({ tokenFile }));
    expect(await who()).toBe('ada');
    writeFileSync(tokenFile, 'revoked');
    expect(await who()).toBe('ada');
    skip(61);
    await expect(who()).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
    writeFileSync(tokenFile, bob);
    expect(await who()).toBe('bob');
  });

  test('an empty token file does not make the gateway anonymous', async () => {
    await expect(connectTo(cluster.kubeconfigFor({ tokenFile: fileWith('\n') })).who()).rejects.toThrow(/is empty/);
  });

  test("impersonation is whole, and does not apply to a caller's token", async () => {
    const as = { as: 'eve', 'as-uid': '7', 'as-groups': ['a', 'b'], 'as-user-extra': { 'x.io/team': ['c', 'd'] } };
    const { userInfo, who } = connectTo(cluster.kubeconfigFor({ token: admin, ...as }));
    const groups = ['a', 'b', 'system:authenticated'];
    expect(await userInfo()).toEqual({ username: 'eve', uid: '7', groups, extra: { 'x.io/team': ['c', 'd'] } });
    expect(await who(bob)).toBe('bob');
  });

  test('a gateway with a client certificate still writes as the caller', async () => {
    const user = { 'client-certificate-data': base64(certificate.cert), 'client-key-data': base64(certificate.key) };
    const gateway = await gatewayOn(cluster, { kubeconfig: cluster.kubeconfigFor(user) });
    const key = { namespace: 'default', name: 'kept' };
    await cluster.create(GITJOBS, { metadata: key });
    const path = '/v1/namespaces/default/gitjobs/kept';
    expect((await gateway.rest('GET', `${path}?live=true`)).status).toBe(200);
    const refused = await gateway.as(ada).rest('DELETE', path);
    expect([refused.status, await cluster.get(GITJOBS, key)]).toEqual([403, expect.anything()]);
    expect(refused.json.detail).toContain('User "ada"');
    expect((await gateway.rest('DELETE', path)).status).toBe(200);
  });
});

describe('an exec plugin', () => {
  const PLUGIN = '#!/bin/sh\ncd "$(dirname "$0")"\ncat\necho "$KUBERNETES_EXEC_INFO" >>runs\ncat "$1$SUFFIX"\n';
  const apiVersion = 'client.authentication.k8s.io/v1';

  function plugin(status, { script = PLUGIN, user, ...overrides } = {}) {
    const env = [{ name: 'SUFFIX', value: '.json' }];
    const exec = { apiVersion, command: './plugin', args: ['answer'], env, ...overrides };
    const kubeconfig = fileWith(kubeconfigText(ENTRY, { exec, ...user }), { plugin: script, runs: '' });
    const answer = (status) => writeFileSync(join(kubeconfig, '../answer.json'), JSON.stringify({ status }));
    answer(status);
    const runs = () =>
      read(join(kubeconfig, '../runs'))
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line));
    return { ...connectTo(kubeconfig), answer, runs };
  }

  test('runs once for concurrent calls, and is told of the cluster', async () => {
    const { who, runs } = plugin({ token: ada }, { provideClusterInfo: true });
    expect(await Promise.all(Array.from({ length: 20 }, () => who()))).toEqual(Array(20).fill('ada'));
    skip(3600);
    await who();
    const told = expect.objectContaining({
      server: cluster.server,
      'certificate-authority-data': base64(cluster.certFile),
    });
    expect(runs()).toEqual([{ apiVersion, kind: 'ExecCredential', spec: { interactive: false, cluster: told } }]);
  });

  test('runs again when its token expires', async () => {
    const { who, answer } = plugin({ token: ada, expirationTimestamp: new Date(Date.now() + 40_000).toISOString() });
    await who();
    answer({ token: bob });
    expect(await who()).toBe('ada');
    skip(41);
    expect(await who()).toBe('bob');
  });

  test('runs once more when many calls get a 401', async () => {
    const { who, answer, runs } = plugin({ token: 'revoked' });
    await expect(who()).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
    answer({ token: bob });
    expect(await Promise.all(Array.from({ length: 10 }, () => who()))).toEqual(Array(10).fill('bob'));
    expect(runs()).toHaveLength(3);
  });

  test('may give a client certificate', async () => {
    const { who } = plugin({ clientCertificateData: read(certificate.cert), clientKeyData: read(certificate.key) });
    expect([await who(), await who(bob)]).toEqual(['certified', 'bob']);
  });

  test('is not run for a user who has a token', async () => {
    const { who, runs } = plugin({ token: ada }, { user: { token: bob } });
    expect([await who(), runs()]).toEqual(['bob', []]);
  });

  test.each([
    [
      'is missing',
      { command: 'no-such-plugin', installHint: 'Ask for it.', args: null, env: null },
      /not installed. Ask for it/,
    ],
    ['fails', { script: '#!/bin/sh\necho Log in first >&2\nexit 3' }, /failed \(3\). Log in first$/],
    ['prints a bare token', { script: '#!/bin/sh\necho secret' }, /plugin printed no ExecCredential.$/],
  ])('that %s is reported', async (_, overrides, message) => {
    await expect(plugin({}, overrides).who()).rejects.toThrow(message);
  });

  test('that hangs is ended with the client', async () => {
    const { connection, who, runs } = plugin(
      {},
      { script: '#!/bin/sh\necho $$ >"$(dirname "$0")/runs"\nexec sleep 600' },
    );
    const outcome = who().catch(({ code }) => code);
    await expect.poll(runs).toHaveLength(1);
    await connection.close();
    expect(await outcome).toBe('UNAVAILABLE');
    await vi.waitFor(() => expect(() => process.kill(runs()[0], 0)).toThrow('ESRCH'), 10_000);
  });
});

describe('the server', () => {
  test('may have a path prefix', async () => {
    const proxy = await faultProxy(cluster, { prefix: '/k8s/clusters/c-1' });
    const kubeconfig = cluster.kubeconfigFor({ token: admin }, { server: `${proxy.url}/` });
    const gateway = await gatewayOn(cluster, { kubeconfig });
    expect(await gateway.data('{ namespace(name: "default") { name } }')).toEqual({ namespace: { name: 'default' } });
    await expect.poll(() => proxy.watches('nodes')).toHaveLength(1);
  });

  test('is checked against tls-server-name and the CA, unless that is turned off', async () => {
    const who = (overrides) => connectTo(cluster.kubeconfigFor({ token: ada }, overrides)).who();
    expect(await who({ 'tls-server-name': 'kubernetes.default.svc' })).toBe('ada');
    await expect(who({ 'tls-server-name': 'other.invalid' })).rejects.toThrow(/altnames/);
    await expect(who({ 'certificate-authority': certificate.cert })).rejects.toThrow(/self-signed/);
    expect(await who({ 'certificate-authority': undefined, 'insecure-skip-tls-verify': true })).toBe('ada');
  });

  test('is reached through proxy-url, with its password and a client certificate', async () => {
    const tunnels = [];
    const proxy = createServer().on('connect', ({ url, headers }, socket) => {
      tunnels.push([url, atob(headers['proxy-authorization'].split(' ')[1])]);
      const upstream = connect(new URL(cluster.server).port, '127.0.0.1');
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket
        .on('error', () => {})
        .pipe(upstream)
        .on('error', () => {})
        .pipe(socket);
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void proxy.close());
    const user = { 'client-certificate': certificate.cert, 'client-key': certificate.key };
    const { who } = connectTo(
      cluster.kubeconfigFor(user, { 'proxy-url': `http://me:p%40ss@127.0.0.1:${proxy.address().port}` }),
    );
    expect([await who(), await who(bob)]).toEqual(['certified', 'bob']);
    expect(tunnels).toEqual(Array(2).fill([new URL(cluster.server).host, 'me:p@ss']));
  });
});
