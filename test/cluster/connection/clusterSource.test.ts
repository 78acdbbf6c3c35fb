import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { rootCertificates } from 'node:tls';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { stringify } from 'yaml';
import { KubeconfigSource } from '../../../src/cluster/connection/clusterSource.ts';
import { Connection } from '../../../src/cluster/connection/connection.ts';
import { bearer } from '../../../src/cluster/connection/credential.ts';
import { kubeconfigText } from '../../../src/sandbox/controlPlane.ts';
import { memoryLog } from '../../support/gateway.ts';
import { scratchFolders } from '../../support/scratch.ts';

const folderWith = scratchFolders();
const ARN = 'arn:aws:eks:eu-west-1:1:cluster/main';

/** Each context has a cluster of its own name. Nothing here connects to one. */
function kubeconfigOf(names, { current = names[0], clusters = {} } = {}) {
  return stringify({
    'current-context': current,
    contexts: names.map((name) => ({ name, context: { cluster: name } })),
    clusters: names.map((name) => ({
      name,
      cluster: { server: `https://127.0.0.1:1/${encodeURIComponent(name)}`, ...clusters[name] },
    })),
  });
}

const fileWith = (text, beside) => join(folderWith({ config: text, ...beside }), 'config');
const contextsOf = ({ configs }) =>
  Object.fromEntries(
    [...configs].map(([name, { cluster }]) => [name, decodeURIComponent(cluster.server.split('/')[3])]),
  );

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubEnv('KUBERNETES_SERVICE_HOST', '');
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

describe('an http:// server', () => {
  const opening = (cluster, user) => () =>
    new KubeconfigSource({ kubeconfig: fileWith(kubeconfigText(cluster, user)) });
  const exec = { apiVersion: 'client.authentication.k8s.io/v1', command: 'none' };

  test.each([{ token: 't' }, { username: 'a', password: 'b' }, { exec }])(
    'beyond loopback is refused with %j',
    (user) => {
      expect(opening({ server: 'http://cluster.invalid' }, user)).toThrow('would travel in clear');
      expect(opening({ server: 'http://localhost', 'proxy-url': 'http://proxy.invalid' }, user)).toThrow('in clear');
      expect(opening({ server: 'http://127.0.0.1:8001' }, user)).not.toThrow();
    },
  );

  test("that needs no credentials is taken, and gets no caller's token", async () => {
    const [config] = opening({ server: 'http://cluster.invalid' }, {})().configs.values();
    await expect(new Connection(config).as(bearer('t')).json({ path: '/api' })).rejects.toThrow('is not sent');
  });
});

test.each([{}, { clusters: ['all'] }, { context: '' }])(
  'a context named "" is served as "unnamed" with %j',
  (options) => {
    const source = new KubeconfigSource({ kubeconfig: fileWith(kubeconfigOf([''])), ...options });
    expect([source.defaultHome, [...source.configs.keys()]]).toEqual(['unnamed', ['unnamed']]);
  },
);

test.each(['gcp', 'azure'])('the auth-provider %s stops the start, and its successor is named', (name) => {
  const text = kubeconfigText({ server: 'https://127.0.0.1:1' }, { 'auth-provider': { name } });
  expect(() => new KubeconfigSource({ kubeconfig: fileWith(text) })).toThrow(
    /only oidc.*gke-gcloud-auth-plugin.*kubelogin/,
  );
});

test('a name that one file defines twice is refused where the two differ', () => {
  const text = kubeconfigOf(['dev', 'dev']);
  expect(new KubeconfigSource({ kubeconfig: fileWith(text) }).defaultHome).toBe('dev');
  const differing = fileWith(text.replace(':1/', ':2/'));
  expect(() => new KubeconfigSource({ kubeconfig: differing })).toThrow('cluster "dev": It is defined twice');
});

describe('at the start', () => {
  const kubeconfig = fileWith(kubeconfigOf(['dev', 'staging', ARN, 'a=b'], { current: 'staging' }));

  test.each([
    [{}, { staging: 'staging' }, 'staging'],
    [{ context: ARN }, { [ARN]: ARN }, ARN],
    [{ clusters: ['dev', 'staging'] }, { dev: 'dev', staging: 'staging' }, 'staging'],
    [{ clusters: [`prod=${ARN}`, 'dev', 'dev'] }, { prod: ARN, dev: 'dev' }, 'prod'],
    [{ clusters: ['dev', `prod=${ARN}`], context: ARN }, { dev: 'dev', prod: ARN }, 'prod'],
    [{ clusters: ['dev', `prod=${ARN}`], context: 'prod' }, { dev: 'dev', prod: ARN }, 'prod'],
    [{ clusters: ['x=dev', 'y=dev', 'z=a=b'] }, { x: 'dev', y: 'dev', z: 'a=b' }, 'x'],
    [{ clusters: ['all', `prod=${ARN}`] }, { prod: ARN, dev: 'dev', staging: 'staging', 'a=b': 'a=b' }, 'staging'],
  ])('%j', (flags, served, home) => {
    const source = new KubeconfigSource({ kubeconfig, ...flags });
    expect([contextsOf(source), source.defaultHome, source.several]).toEqual([served, home, 'clusters' in flags]);
  });

  test.each([
    [{ clusters: ['dev', 'prod'] }, /has no context "prod"/],
    [{ clusters: ['dev'], context: 'staging' }, /--context "staging" is not among --clusters: dev/],
    [{ clusters: ['x=dev', 'x=staging'] }, /the name "x" to two clusters/],
    [{ clusters: ['dev=staging', 'all'] }, /the name "dev" to one cluster, and "all"/],
    [{ clusters: ['=dev'] }, /must be a context or name=context/],
    [{ clusters: ['x='] }, /must be a context or name=context/],
    [{ clusters: ['prod-*'] }, /cannot name a cluster "prod-\*"/],
    [{ clusters: ['dev', 'in-cluster'] }, /not running in a pod/],
    [{ clusters: ['all'], kubeconfig: fileWith('') }, /has no contexts/],
    [{ clusters: ['all'], kubeconfig: '/nonexistent' }, /Cannot read the kubeconfig \/nonexistent/],
  ])('%j is refused', (flags, cause) => {
    expect(() => new KubeconfigSource({ kubeconfig, ...flags })).toThrow(cause);
  });
});

describe('when the files change', () => {
  function watched(options) {
    const source = new KubeconfigSource(options);
    const { log, logs } = memoryLog();
    const changes = [];
    onTestFinished(source.watch(log, (configs) => changes.push([...configs.keys()])));
    const settle = (ms = 1500) => vi.advanceTimersByTime(ms);
    const edit = (text) => {
      writeFileSync(options.kubeconfig, text);
      settle();
    };
    const errors = () => logs.filter(({ level }) => level === 50).map(({ reason }) => reason);
    return { source, changes, edit, settle, errors };
  }

  test('clusters come and go, and the others keep their settings', () => {
    const { source, changes, edit } = watched({ kubeconfig: fileWith(kubeconfigOf(['a', 'b'])), clusters: ['all'] });
    const b = source.configs.get('b');
    edit(kubeconfigOf(['a', 'b', 'c'], { current: 'c' }));
    edit(`# A comment\n${kubeconfigOf(['a', 'b', 'c'])}`);
    edit(kubeconfigOf(['b', 'c']));
    expect(changes).toEqual([
      ['a', 'b', 'c'],
      ['b', 'c'],
    ]);
    expect(source.configs.get('b')).toBe(b);
    expect(source.defaultHome).toBe('a');
  });

  test('a named context that left comes back', () => {
    const { changes, edit } = watched({ kubeconfig: fileWith(kubeconfigOf(['a', 'b'])), clusters: ['a', 'x=b'] });
    edit(kubeconfigOf(['a']));
    edit(kubeconfigOf(['a', 'b', 'c']));
    expect(changes).toEqual([['a'], ['a', 'x']]);
  });

  test('without --clusters, another current-context moves nothing', () => {
    const { source, changes, edit } = watched({ kubeconfig: fileWith(kubeconfigOf(['a', 'b'])) });
    edit(kubeconfigOf(['a', 'b'], { current: 'b' }));
    expect([changes, contextsOf(source)]).toEqual([[], { a: 'a' }]);
  });

  test.each([
    ['bad YAML', 'contexts: [', /YAML is wrong at line 1/],
    ['an empty file', '', /is empty/],
    ['a context with no cluster', kubeconfigOf(['a', 'b']).replace('cluster: b', 'cluster: z'), /no cluster "z"/],
    ['a server that is no URL', kubeconfigOf(['a', 'b'], { clusters: { b: { server: 'b' } } }), /no URL/],
  ])('%s keeps the last good state, and is logged once', (_, text, cause) => {
    const { source, changes, edit, settle, errors } = watched({
      kubeconfig: fileWith(kubeconfigOf(['a'])),
      clusters: ['all'],
    });
    edit(text);
    settle(20_000);
    expect([changes, contextsOf(source), errors()]).toEqual([[], { a: 'a' }, [expect.stringMatching(cause)]]);
    edit(kubeconfigOf(['a', 'c']));
    expect(changes).toEqual([['a', 'c']]);
  });

  test('a CA file may come after the edit that names it, and a new one counts as a change', () => {
    const kubeconfig = fileWith(kubeconfigOf(['a']));
    const { changes, edit, settle } = watched({ kubeconfig, clusters: ['all'] });
    edit(kubeconfigOf(['a', 'b'], { clusters: { b: { 'certificate-authority': 'ca' } } }));
    expect(changes).toEqual([]);
    for (const [at, pem] of rootCertificates.slice(0, 2).entries()) {
      writeFileSync(join(kubeconfig, '../ca'), pem);
      settle(7000);
      expect(changes).toHaveLength(at + 1);
    }
  });

  test("a Secret volume's swap of its ..data link is seen", () => {
    const volume = folderWith({ '..v1/config': kubeconfigOf(['a']) });
    symlinkSync('..v1', join(volume, '..data'));
    symlinkSync('..data/config', join(volume, 'config'));
    const { changes, settle } = watched({ kubeconfig: join(volume, 'config'), clusters: ['all'] });
    settle();
    mkdirSync(join(volume, '..v2'));
    writeFileSync(join(volume, '..v2/config'), kubeconfigOf(['b']));
    symlinkSync('..v2', join(volume, '..data_tmp'));
    renameSync(join(volume, '..data_tmp'), join(volume, '..data'));
    rmSync(join(volume, '..v1'), { recursive: true });
    settle();
    expect(changes).toEqual([['b']]);
  });
});
