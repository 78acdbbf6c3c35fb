import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { version } from '../../src/base/version.ts';
import { controllerCommand } from '../../src/cli/controller.ts';
import { demoCommand } from '../../src/cli/demo.ts';
import { schemaCommand } from '../../src/cli/schema.ts';
import { serveCommand } from '../../src/cli/serve.ts';
import { runCli, serveCli } from '../support/cli.ts';
import { sharedCluster } from '../support/cluster.ts';
import { clientOf } from '../support/gateway.ts';

const cluster = sharedCluster();
const COMMANDS = [serveCommand, demoCommand, controllerCommand, schemaCommand];

afterEach(() => vi.unstubAllEnvs());

/** The options that a command would act on. */
function parsed(makeCommand, args, env = {}) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const command = makeCommand().action(() => {});
  command.exitOverride().parse(args, { from: 'user' });
  vi.unstubAllEnvs();
  return command.opts();
}

/** A value for each flag whose usage has this text. Any other flag takes a number. */
const SAMPLES = Object.entries({ true: 'true', origin: 'http://a', '<json>': '{"limits":{"cpu":"7"}}' });

describe('flags', () => {
  test.each(COMMANDS.map((make) => [make().name(), make]))('each of %s is also a variable', (_, make) => {
    const usual = parsed(make, []);
    for (const { long, flags, argChoices, negate, defaultValue } of make().options) {
      // KUBEGATE_CLUSTERS is the list of contexts that serve takes. A --no- flag shares the variable of its opposite.
      if (flags === '--clusters <count>' || negate) continue;
      const variable = `KUBEGATE_${long.slice(2).replaceAll('-', '_').toUpperCase()}`;
      const sample = argChoices?.[0] ?? SAMPLES.find(([hint]) => flags.includes(hint))?.[1] ?? '7';
      const value = defaultValue === true ? 'false' : sample;
      expect(parsed(make, [long, value])).not.toEqual(usual);
      expect(parsed(make, [], { [variable]: value })).toEqual(parsed(make, [long, value]));
      expect(parsed(make, [], { [variable]: '' })).toEqual(usual);
    }
  });

  test('a flag outranks its variable, and "false" is off', () => {
    const env = { KUBEGATE_PORT: '1', KUBEGATE_RESOURCES: 'all', KUBEGATE_READ_ONLY: 'False' };
    const options = parsed(serveCommand, ['--port=2', '--resources', 'Services, a.b,', '--resources=c'], env);
    expect(options).toMatchObject({ port: 2, resources: ['services', 'a.b', 'c'], readOnly: false });
  });

  test("Kubernetes' variables for a Service are not taken for flags", () => {
    expect(parsed(serveCommand, [], { KUBEGATE_PORT: 'tcp://10.96.0.7:80' }).port).toBe(4000);
    expect(parsed(controllerCommand, [], { KUBEGATE_HEALTH_PORT: 'tcp://[fd00::7]:80' }).healthPort).toBeUndefined();
  });

  test('an origin is kept as a browser sends it', () => {
    const { corsOrigin } = parsed(serveCommand, ['--cors-origin', 'https://A.example.com:443/, http://localhost:5173']);
    expect(corsOrigin).toEqual(['https://a.example.com', 'http://localhost:5173']);
  });

  test("the manual's tables have the flags and defaults of serve --help", async () => {
    const { stdout } = await runCli(['serve', '--help']);
    const entries = stdout.replace(/\n {4,}/g, ' ').matchAll(/^ {2}(--[a-z-]+) (.*)/gm);
    const help = [...entries].map(([, name, text]) => [name, /default: "?([^", ]*)"?, (?:env|preset)/.exec(text)?.[1]]);
    const manual = ['serve', 'limits'].map((page) => readFileSync(`docs/${page}.md`, 'utf8')).join('\n');
    const rows = manual.matchAll(/^\| `(--[a-z-]+)` \| (?:`([^`]*)` \|)?/gm);
    expect([...rows].map(([, name, usual]) => [name, usual])).toEqual(help);
  });
});

describe('a mistake gives one line and a non-zero exit', () => {
  async function expectOneLine(args, cause, env) {
    // Shows what a newer Node.js would warn of. DEP0111, from a library, is not printed by default.
    const nodeFlags = ['--pending-deprecation', '--disable-warning=DEP0111'];
    const { code, stdout, stderr } = await runCli(args, { env, nodeFlags });
    expect({ code, stdout, stderr }).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(/^error: .*\n$/) });
    expect(stderr).toMatch(cause);
  }
  const serve = ['serve', '--port=0', `--kubeconfig=${cluster.kubeconfig}`];

  test.each([
    ['a misspelt flag', ['serve', '--prot=1'], /unknown option '--prot=1'/],
    ['a misspelt command', ['serv'], /Did you mean serve/],
    ['a bad number', ['serve', '--port=65536'], /--port.* from 0 to 65535/],
    ['a bad variable', ['serve'], /KUBEGATE_MAX_ITEMS.*whole number/, { KUBEGATE_MAX_ITEMS: '10k' }],
    ['a bad origin', ['serve', '--cors-origin=*'], /An origin looks like/],
    ['half of TLS', [...serve, '--tls-key=k'], /go together/],
    ['a certificate that is none', [...serve, '--tls-cert=LICENSE', '--tls-key=LICENSE'], /Cannot use --tls-cert/],
    ['no kubeconfig', ['serve'], /No kubeconfig at \/nonexistent\/kubeconfig/],
    ['an unreadable kubeconfig', ['controller', '--kubeconfig=src'], /Cannot read the kubeconfig src: EISDIR/],
    ['an unknown context', [...serve, '--context=prod'], /no context "prod"/],
    ['kubeconfig mode beyond loopback', [...serve, '--auth=kubeconfig', '--host=0.0.0.0'], /Use --auth token/],
  ])('%s', (_, args, cause, env) => expectOneLine(args, cause, env));

  test.each(['serve', 'demo'])('a taken port, before %s has started anything', async (command) => {
    const server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => void server.close());
    const { port } = server.address();
    await expectOneLine([command, `--port=${port}`], `in use 127.0.0.1:${port}`, { KUBECONFIG: cluster.kubeconfig });
  });
});

test('--version is that of the package', async () => {
  expect(await runCli(['--version'])).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' });
});

test.each([
  ['outside a pod needs no token', {}, 200],
  ['in a pod needs one', { KUBERNETES_SERVICE_HOST: '127.0.0.1' }, 401],
])('serve on loopback %s', async (_, env, status) => {
  const { url } = await serveCli([], { env: { ...env, KUBEGATE_KUBECONFIG: cluster.kubeconfig } });
  expect((await clientOf(url).rest('GET', '/v1/nodes')).status).toBe(status);
});
