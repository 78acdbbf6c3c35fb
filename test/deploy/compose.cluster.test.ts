import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { kubeconfigText } from '../../src/sandbox/controlPlane.ts';
import { clientCertificate } from '../support/clientCertificate.ts';
import { ownCluster } from '../support/cluster.ts';
import { expectQuietExit, expectWholeRun, runContainer } from '../support/deployed.ts';
import { exec } from '../support/exec.ts';
import { clientOf } from '../support/gateway.ts';
import { gitServer } from '../support/git.ts';
import { scratchFolders } from '../support/scratch.ts';
import { tool } from '../support/tools.ts';

const folderWith = scratchFolders();
const compose = await tool('docker-compose', { KUBEGATE_PORT: '', KUBEGATE_DNS: '192.0.2.53' });
const { services, configs } = JSON.parse(await compose('--profile', 'tests', 'config', '--format', 'json'));
const certificate = clientCertificate(folderWith(), '/O=system:masters/CN=system:admin');
const cluster = await ownCluster({ gitJobs: false, apiServerFlags: { 'client-ca-file': certificate.cert } });
const git = await gitServer();

test('the one published port is on loopback, and each build target and mounted folder exists', () => {
  const all = (key) => Object.values(services).flatMap((service) => service[key] ?? []);
  expect(all('ports')).toMatchObject([{ host_ip: '127.0.0.1', published: '4000', target: 4000 }]);
  const stages = [...readFileSync('Dockerfile', 'utf8').matchAll(/^FROM .* AS (\w+)$/gm)].map(([, name]) => name);
  expect(stages).toEqual(expect.arrayContaining(all('build').map(({ target }) => target)));
  expect(
    all('volumes')
      .filter(({ type }) => type === 'bind')
      .map(({ source }) => existsSync(source)),
  ).toEqual([true]);
});

test("k3s's pods get the name server of KUBEGATE_DNS", () => {
  const [{ source, target }] = services.k3s.configs;
  expect(services.k3s.command).toContain(`--resolv-conf=${target}`);
  expect(configs[source].content).toBe('nameserver 192.0.2.53\n');
});

test("the services' commands, with the sandbox in place of k3s, run a GitJob", async () => {
  const base64 = (path) => readFileSync(path, 'base64');
  const k3sYaml = kubeconfigText(
    { server: 'https://127.0.0.1:1', 'certificate-authority-data': base64(cluster.certFile) },
    { 'client-certificate-data': base64(certificate.cert), 'client-key-data': base64(certificate.key) },
  );
  const volumes = { 'k3s-config': folderWith({ 'k3s/.keep': '' }), kubeconfig: folderWith() };
  writeFileSync(join(volumes['k3s-config'], 'k3s/k3s.yaml'), k3sYaml.replaceAll('sandbox', 'default'), { mode: 0o600 });
  /** Turns a service's paths, and the name that k3s's certificate is for, into this machine's. */
  const local = (service, text) =>
    service.volumes
      .reduce(
        (done, { source, target }) => done.replace(RegExp(`(?<=^| )${target}(?=/)`, 'g'), volumes[source] ?? source),
        text,
      )
      .replace(`https://${/--tls-san=(\w+)/.exec(services.k3s.command)[1]}:6443`, cluster.server);
  const envOf = (service) => ({ ...service.environment, KUBECONFIG: local(service, service.environment.KUBECONFIG) });

  const [shell, ...flags] = services.setup.entrypoint;
  const script = local(services.setup, services.setup.command[0]);
  expect(script).toContain(`--server=${cluster.server}`);
  const env = { ...envOf(services.setup), HOME: folderWith(), PATH: cluster.bin + delimiter + process.env.PATH };
  for (const _time of ['first', 'on a restart']) await exec(shell, [...flags, script], { env });
  expect(statSync(env.KUBECONFIG).mode & 0o777).toBe(0o644);

  const start = async (service) => {
    const cli = await runContainer(service.command, envOf(service));
    const check = service.healthcheck.test.slice(2).map((arg) => arg.replace('http://127.0.0.1:4000', cli.url));
    await expect.poll(() => exec(process.execPath, check)).toBeTruthy();
    return cli;
  };
  const controller = await start(services.controller);
  const gateway = await start(services.gateway);
  expect((await clientOf(gateway.url).rest('GET', '/v1/nodes')).status).toBe(401);
  const token = (await cluster.kubectl(['-n', 'ci', 'create', 'token', 'developer'])).trim();
  await expectWholeRun(cluster, clientOf(gateway.url, token), await git.repository());
  await expectQuietExit(gateway, controller);
});
