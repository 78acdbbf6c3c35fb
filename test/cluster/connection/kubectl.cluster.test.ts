/** Each kubeconfig is given to the real kubectl and to kubegate. Both must reach the cluster as the same user, or both fail. */
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { delimiter, join } from 'node:path';
import { connect as connectTls, createServer as createTlsServer } from 'node:tls';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { parse } from 'yaml';
import { Connection } from '../../../src/cluster/connection/connection.ts';
import { OWN_CREDENTIAL } from '../../../src/cluster/connection/credential.ts';
import { loadClusterConfig } from '../../../src/cluster/connection/kubeconfig.ts';
import { kubeconfigText } from '../../../src/sandbox/controlPlane.ts';
import { sharedCluster } from '../../support/cluster.ts';
import { exec } from '../../support/exec.ts';
import { cleanUp, memoryLog } from '../../support/gateway.ts';
import { scratchFolders } from '../../support/scratch.ts';

const cluster = sharedCluster();
const folderWith = scratchFolders();
const [ada, bob] = await Promise.all([cluster.user(), cluster.user()]);
const { port } = new URL(cluster.server);
const CA = readFileSync(cluster.certFile, 'utf8');
const ENTRY = { server: cluster.server, 'certificate-authority': cluster.certFile };
const TEXT = kubeconfigText(ENTRY, { token: ada.token }).replace(/token: >-\s+/, 'token: ');
const REVIEW = { method: 'POST', path: '/apis/authentication.k8s.io/v1/selfsubjectreviews', body: {}, harmless: true };
const FAILS = 'fails';

afterEach(() => vi.unstubAllEnvs());

function fileWith(content, beside) {
  const path = join(folderWith(beside), 'config');
  writeFileSync(path, content);
  return path;
}

async function kubegateSees(settings) {
  const connection = new Connection(loadClusterConfig({}), settings);
  onTestFinished(() => connection.close());
  return (await connection.as(OWN_CREDENTIAL).json(REVIEW)).status.userInfo.username;
}

async function kubectlSees() {
  const running = exec(join(cluster.bin, 'kubectl'), ['create', '--raw', REVIEW.path, '-f', fileWith('{}')]);
  running.child.stdin.end();
  return JSON.parse((await running).stdout).status.userInfo.username;
}

async function expectBoth(kubeconfig, expected = ada.username, env = {}) {
  for (const [name, value] of Object.entries({ KUBECONFIG: kubeconfig, ...env })) vi.stubEnv(name, value);
  const outcomes = await Promise.allSettled([kubectlSees(), kubegateSees({ log: memoryLog().log })]);
  const [kubectl, kubegate] = outcomes.map(({ value }) => value ?? FAILS);
  const reasons = outcomes.map(({ reason }) => reason?.message).join('\n');
  expect({ kubectl, kubegate }, reasons).toEqual({ kubectl: expected, kubegate: expected });
}

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  cleanUp(() => void server.close());
  return server.address().port;
}

function splice(a, b) {
  a.on('error', () => b.destroy()).pipe(b);
  b.on('error', () => a.destroy()).pipe(a);
}

describe('the text', () => {
  const utf16 = Buffer.from(`\ufeff${TEXT.replaceAll('\n', '\r\n')}`, 'utf16le');
  const insecure = (value) => TEXT.replace(/certificate-authority.*/, `insecure-skip-tls-verify: ${value}`);
  const inCluster = (lines) =>
    TEXT.replace('      server:', `${lines.map((line) => `      ${line}\n`).join('')}      server:`);
  const inUser = (lines) => TEXT + lines.map((line) => `      ${line}\n`).join('');

  test.each([
    ['UTF-16, as PowerShell saves it', utf16],
    ['big-endian UTF-16', Buffer.from(utf16).swap16()],
    ['a UTF-8 BOM and CRLF', `\ufeff${TEXT.replaceAll('\n', '\r\n')}`],
    ['CR alone', TEXT.replaceAll('\n', '\r')],
    ['JSON with tabs', JSON.stringify(parse(TEXT), null, '\t')],
    ['no apiVersion or kind', TEXT.replace(/^(apiVersion|kind).*\n/gm, '')],
    ['a directive and a second document', `%YAML 1.1\n---\n${TEXT}---\ncurrent-context: other\n`],
    ['unknown settings', `${inCluster(['colour: blue', 'disable-compression: true'])}preferences: {}\nnotes: [1]\n`],
    ['a key given twice', `current-context: other\n${TEXT}`],
    ['yes for true', insecure('yes')],
    ['On for true', insecure('On')],
    ['no for false', insecure('no'), FAILS],
    ['off for false', insecure('off'), FAILS],
    ['empty and null settings', inUser(['client-certificate: ""', 'client-key-data: ~', 'exec: null', 'as:'])],
    ['an empty proxy-url', inCluster(['proxy-url: ""', 'tls-server-name: ""', 'extensions: null'])],
    [
      'anchors and a merge key',
      `base: &base {token: ${bob.token}}\n${TEXT.replace(/token: .*/, '<<: *base')}`,
      bob.username,
    ],
    ['names with odd characters', TEXT.replaceAll('sandbox', 'arn:aws:eks:eu-west-1:1:cluster/m\u00e4in x@y')],
    ['a context named ""', TEXT.replaceAll('sandbox', '""')],
    [
      'a context with no name, and no current-context',
      TEXT.replace(/^current-context.*\n/m, '').replaceAll('sandbox', ''),
    ],
    ['names that look like a date', TEXT.replaceAll('sandbox', '2024-01-01')],
    [
      'a user and a cluster with no name',
      TEXT.replace(/(cluster|user): sandbox/g, '$1: ""').replace(/name: sandbox\n {4}(cluster|user):/g, '$1:'),
    ],
    [
      'entries that are empty or broken but unused',
      TEXT.replace('users:\n', 'users:\n  - name: old\n  - name: older\n    user: {exec: {}}\n'),
    ],
    ['a comment right after a quote', TEXT.replace('current-context: sandbox', 'current-context: "sandbox"# mine')],
    ['a bracket that closes at the margin', inUser(['as-groups: [']).concat(']\n')],
    ['items in brackets at the margin', `${TEXT}notes: [\n"a",\n"b"\n]\n`],
    ['a quoted text that goes on at the margin', `${TEXT}notes: "a\nb"\n`],
    ['a tab after a colon, and spaces at line ends', TEXT.replace('token: ', 'token:\t').replaceAll('\n', '  \n')],
    ['a server with a final slash', TEXT.replace(cluster.server, `${cluster.server}/`)],
    ['a server in capitals', TEXT.replace('https', 'HTTPS')],
    ['a server with no scheme', TEXT.replace('https://', ''), FAILS],
    ['a tab for indentation', TEXT.replace('      token', '\ttoken'), FAILS],
    ['a list in place of the mapping', '- a\n', FAILS],
  ])('with %s', (_, content, expected) => expectBoth(fileWith(content), expected));

  test('across several files, the first to define a name wins it whole', async () => {
    const first = fileWith('users:\n- name: sandbox\n  user: {tokenFile: token}\ncurrent-context: ""\n', {
      token: bob.token,
    });
    await expectBoth([first, '', '/nonexistent', fileWith(TEXT)].join(delimiter), bob.username);
  });
});

describe('the user', () => {
  const apiVersion = 'client.authentication.k8s.io/v1beta1';
  const answer = JSON.stringify({ apiVersion, kind: 'ExecCredential', status: { token: bob.token } });
  const plugin = (script, settings) => [
    { exec: { apiVersion, command: './plugin', ...settings } },
    { plugin: `#!/bin/sh\n${script}\n` },
  ];

  test.each([
    [
      'a token file over a token',
      [{ token: ada.token, tokenFile: 'token' }, { token: `${bob.token}\n` }],
      bob.username,
    ],
    ['a token beside a missing token file', [{ token: ada.token, tokenFile: 'gone' }]],
    ['a key with no certificate', [{ token: ada.token, 'client-key': 'gone' }]],
    ['as', [{ token: cluster.tokens.admin, as: 'zo\u00eb\u5f20' }], 'zo\u00eb\u5f20'],
    ['as-groups with no as', [{ token: cluster.tokens.admin, 'as-groups': ['a'] }], FAILS],
    ['an unknown auth-provider', [{ 'auth-provider': { name: 'magic' } }], FAILS],
    [
      'an oidc auth-provider with a token that is still good',
      [
        {
          'auth-provider': {
            name: 'oidc',
            config: { 'id-token': bob.token, 'client-id': 'a', 'idp-issuer-url': 'https://127.0.0.1:1' },
          },
        },
      ],
      bob.username,
    ],
    [
      'a plugin with arguments and variables',
      plugin('echo "$1$B"', { args: [answer.slice(0, 9)], env: [{ name: 'B', value: answer.slice(9) }] }),
      bob.username,
    ],
    [
      'a plugin that prints YAML',
      plugin(`printf 'apiVersion: ${apiVersion}\\nkind: ExecCredential\\nstatus:\\n  token: ${bob.token}\\n'`),
      bob.username,
    ],
    ['a plugin that needs a terminal', plugin(`echo '${answer}'`, { interactiveMode: 'Always' }), FAILS],
    ['a plugin that answers and fails', plugin(`echo '${answer}'; exit 1`), FAILS],
  ])('with %s', (_, [user, beside], expected) => expectBoth(fileWith(kubeconfigText(ENTRY, user), beside), expected));

  test('a plugin is told the same about the cluster', async () => {
    const [user, beside] = plugin(`echo "$KUBERNETES_EXEC_INFO" >>"$(dirname "$0")/told"; echo '${answer}'`, {
      provideClusterInfo: true,
    });
    const extensions = [{ name: 'client.authentication.k8s.io/exec', extension: { audience: 'a', retries: 3 } }];
    const kubeconfig = fileWith(kubeconfigText({ ...ENTRY, extensions }, user), beside);
    await expectBoth(kubeconfig, bob.username);
    const [first, second] = readFileSync(join(kubeconfig, '../told'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(first).toEqual(second);
    expect(first.spec.cluster.config).toEqual({ audience: 'a', retries: 3 });
  });

  test("a plugin's sign-in URL is shown while it waits, and a browser that it leaves open holds nothing up", async () => {
    const waitFor = (file) => `for _ in $(seq 600); do [ -e ${file} -o ! -e plugin ] && break; sleep 0.1; done`;
    const script = `cd "$(dirname "$0")"; echo Open https://sign.in/1 >&2; (${waitFor('closed')}) >/dev/null &\n${waitFor('done')}; echo '${answer}'`;
    const [user, beside] = plugin(script);
    const kubeconfig = fileWith(kubeconfigText(ENTRY, user), beside);
    vi.stubEnv('KUBECONFIG', kubeconfig);
    const { log, logs } = memoryLog();
    const seen = kubegateSees({ log });
    await expect.poll(() => JSON.stringify(logs)).toContain('Open https://sign.in/1');
    writeFileSync(join(kubeconfig, '../done'), '');
    await expect(vi.waitFor(() => seen, 20_000)).resolves.toBe(bob.username);
    writeFileSync(join(kubeconfig, '../closed'), '');
  });
});

describe('the certificate authority', async () => {
  const pki = folderWith();
  const pem = (name) => readFileSync(join(pki, name), 'utf8');
  function issue(name, signer, ...extensions) {
    const newKey = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', `${name}.key`];
    const signedBy = signer ? ['-CA', signer, '-CAkey', `${signer}.key`] : [];
    const args = ['req', '-x509', ...newKey, '-out', name, '-subj', `/CN=${name}`, ...signedBy];
    execFileSync('openssl', [...args, ...extensions.flatMap((each) => ['-addext', each])], { cwd: pki, stdio: 'pipe' });
  }
  issue('root');
  issue('intermediate', 'root');
  issue('leaf', 'intermediate', 'subjectAltName=IP:127.0.0.1', 'basicConstraints=CA:FALSE');
  const front = createTlsServer({ cert: pem('leaf') + pem('intermediate'), key: pem('leaf.key') }, (socket) =>
    splice(socket, connectTls({ port: Number(port), host: '127.0.0.1', ca: CA })),
  );
  const server = `https://127.0.0.1:${await listening(front)}`;
  const inline = (text) => ({ 'certificate-authority-data': Buffer.from(text).toString('base64') });

  test.each([
    ['is the root', inline(pem('root'))],
    ['is an intermediate', inline(pem('intermediate'))],
    ["is the server's own certificate", inline(pem('leaf'))],
    [
      'is last in a bundle with comments and CRLF',
      inline(`# Old\n${CA}subject=root\n${pem('root')}`.replaceAll('\n', '\r\n')),
    ],
    ['follows a key in its file', inline(pem('root.key') + pem('root'))],
    ['is base64 over several lines', { 'certificate-authority-data': btoa(pem('root')).replace(/.{76}/g, '$&\n') }],
    ['is another', inline(CA), FAILS],
    ['is not given', {}, FAILS],
    ['is in SSL_CERT_FILE', {}, ada.username, { SSL_CERT_FILE: join(pki, 'intermediate') }],
    [
      'is in SSL_CERT_DIR',
      {},
      ada.username,
      { SSL_CERT_DIR: `/nonexistent${delimiter}${folderWith({ any: pem('root') })}` },
    ],
    ['is another, and only SSL_CERT_FILE has the right one', inline(CA), FAILS, { SSL_CERT_FILE: join(pki, 'root') }],
  ])('%s', (_, entry, expected, env) =>
    expectBoth(fileWith(kubeconfigText({ server, ...entry }, { token: ada.token })), expected, env),
  );
});

describe('a proxy', async () => {
  let tunnels = [];
  const proxy = createServer().on('connect', ({ headers }, socket) => {
    tunnels.push(atob(headers['proxy-authorization']?.split(' ')[1] ?? ''));
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    splice(socket, connect(Number(port), '127.0.0.1'));
  });
  const address = `127.0.0.1:${await listening(proxy)}`;
  // This reaches the API server on loopback, but does not count as a loopback address.
  const remote = { server: `https://0.0.0.0:${port}`, 'tls-server-name': 'kubernetes.default.svc' };
  const none = { HTTPS_PROXY: '', https_proxy: '', NO_PROXY: '', no_proxy: '' };

  test.each([
    ['HTTPS_PROXY', remote, { HTTPS_PROXY: `http://${address}` }, ''],
    ['https_proxy with a password and no scheme', remote, { https_proxy: `me:p%40ss@${address}` }, 'me:p@ss'],
    ['NO_PROXY for another port', remote, { HTTPS_PROXY: address, NO_PROXY: '0.0.0.0:1' }, ''],
    ['NO_PROXY with a range', remote, { HTTPS_PROXY: address, NO_PROXY: '.corp, 0.0.0.0/8' }],
    ['HTTP_PROXY alone', remote, { HTTP_PROXY: address }],
    ['HTTPS_PROXY and a server on loopback', {}, { HTTPS_PROXY: address }],
    ['proxy-url, which outranks NO_PROXY', { 'proxy-url': `http://${address}` }, { NO_PROXY: '*' }, ''],
  ])('%s', async (_, entry, env, proxyUser) => {
    tunnels = [];
    await expectBoth(fileWith(kubeconfigText({ ...ENTRY, ...entry }, { token: ada.token })), ada.username, {
      ...none,
      ...env,
    });
    expect(tunnels).toEqual(proxyUser === undefined ? [] : [proxyUser, proxyUser]);
  });
});
