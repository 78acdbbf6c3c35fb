import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { transformSync } from 'esbuild';
import { beforeAll, expect, test } from 'vitest';
import { installCrd } from '../../src/cluster/connection/installCrd.ts';
import { runCli, serveCli, startCli } from '../support/cli.ts';
import { sharedCluster } from '../support/cluster.ts';
import { crdOf, object, refOf, text } from '../support/crds.ts';
import { exec } from '../support/exec.ts';
import { clientOf } from '../support/gateway.ts';
import { scratchFolders } from '../support/scratch.ts';

const cluster = sharedCluster();
const folderWith = scratchFolders();
const cwd = folderWith();
const installed = { cwd, bin: join(cwd, 'bin/kubegate') };

beforeAll(async () => {
  // Packed from a copy with no scripts, because `prepare` would rebuild dist/ under the other tests.
  const copy = folderWith();
  const { scripts: _, ...manifest } = JSON.parse(readFileSync('package.json', 'utf8'));
  writeFileSync(join(copy, 'package.json'), JSON.stringify(manifest));
  for (const path of manifest.files) cpSync(path, join(copy, path), { recursive: true });
  const tarball = (await exec('npm', ['pack', '--silent'], { cwd: copy })).stdout.trim();
  const flags = ['--prefer-offline', '--no-audit', '--no-fund', '--global', '--prefix', cwd];
  await exec('npm', ['install', ...flags, join(copy, tarball)], { cwd });
});

test('installed from its tarball, serve answers, with both pages and all that they name', async () => {
  const { url } = await serveCli(['--kubeconfig', cluster.kubeconfig], installed);
  const gateway = clientOf(url);
  expect(await gateway.data('{ namespace(name: "default") { name } }')).toEqual({ namespace: { name: 'default' } });
  for (const page of ['/', '/graphql']) {
    const { text } = await gateway.rest('GET', page, { headers: { accept: 'text/html' } });
    const files = [...text.matchAll(/(?:src|href)="([^"]+\.(?:js|css))"/g)].map(
      ([, path]) => new URL(path, url + page),
    );
    expect(files.length).toBeGreaterThan(1);
    for (const { pathname } of files) expect((await gateway.rest('GET', pathname)).status, pathname).toBe(200);
  }
});

test('and so does demo', async () => {
  const [, url] = await startCli(['demo', '--port=0'], installed).printed(/Dashboard +(\S+)\/\n/);
  expect(await clientOf(url).data('{ node(name: "worker-1") { ready } }')).toEqual({ node: { ready: true } });
});

const EXAMPLES = [...readFileSync('docs/plugins.md', 'utf8').matchAll(/^```[jt]s\n(.*?)^```/gms)].map(
  ([, code]) => code,
);
const [PLUGIN, PROGRAM, TYPED] = ["name: 'issuedBy'", 'startGateway', 'interface Issuer'].map((words) =>
  EXAMPLES.find((code) => code.includes(words)),
);
/** A folder from which `import 'kubegate'` finds the installed package. */
const project = join(cwd, 'lib');

const namespace = await cluster.namespace();
beforeAll(async () => {
  const spec = object({ dnsNames: { type: 'array', items: text }, issuerRef: object({ name: text }) });
  const columns = [{ name: 'Issuer', type: 'string', jsonPath: '.spec.issuerRef.name' }];
  const certificates = crdOf({ group: 'cert-manager.io', kind: 'Certificate', schema: object({ spec }), columns });
  const issuers = crdOf({
    group: 'cert-manager.io',
    kind: 'Issuer',
    schema: object({ spec: object({ acme: object({ email: text }) }) }),
  });
  await Promise.all([certificates, issuers].map((crd) => installCrd(cluster.client, crd)));
  await cluster.create(refOf(issuers), { metadata: { namespace, name: 'ca' } });
  for (const [name, dnsNames] of Object.entries({ one: ['a'], two: ['a', 'b'] }))
    await cluster.create(refOf(certificates), {
      metadata: { namespace, name },
      spec: { dnsNames, issuerRef: { name: 'ca' } },
    });
});

test("the manual's plug-in adds a column and two relations to CRDs, and takes nothing away", async () => {
  writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(cwd, 'ours.js'), PLUGIN);
  const flags = ['--kubeconfig', cluster.kubeconfig, '--plugins', './ours.js'];
  const gateway = clientOf((await serveCli([...flags, '--resources', '*.cert-manager.io'], installed)).url);
  const { list } =
    await gateway.data(`{ list: certManagerIoCertificates(namespace: "${namespace}", where: { domains: { gt: 1 } }) {
    items { name domains issuer spec { dnsNames } issuedBy { certificates { sum(field: DOMAINS) } } } } }`);
  expect(list.items).toEqual([
    { name: 'two', domains: 2, issuer: 'ca', spec: { dnsNames: ['a', 'b'] }, issuedBy: { certificates: { sum: 3 } } },
  ]);
  const unserved = await runCli(['schema', ...flags], installed);
  expect(unserved.stdout).toMatch(/^type Query/m);
  expect(unserved.stdout).not.toContain('CertManager');
});

test("the manual's program runs the gateway through the package's exports", async () => {
  const source = `${PROGRAM}\nconsole.log(Object.keys(await import('kubegate')).join());\n`;
  writeFileSync(join(project, 'program.mjs'), source);
  const { stdout } = await exec(process.execPath, ['program.mjs'], {
    cwd: project,
    env: { KUBECONFIG: cluster.kubeconfig },
  });
  const [answer, exported] = stdout.trim().split('\n');
  expect(JSON.parse(answer).items).toEqual([{ name: 'default', labelCount: 1 }]);
  expect(exported).toBe('BadInputError,defineKind,startGateway');
});

/** Each line that follows a comment must not compile, or the types say nothing. */
const MISTAKES = `
import type { KindDefinition, OneRelation, Cause, Health, HealthReport, Rollout, Trigger, ActionArgument, ActionCall, ActionRun, RunReads, Verdict, RunPhase, ResourceRef, ObjectKey } from 'kubegate';
import { startGateway } from 'kubegate';
startGateway({ plugins: [defineKind<Issuer>({ many: [certificates] })] });
defineKind<Issuer>({ columns: [{ ...domains, value: (_, all: Certificate[]) => all[0]?.spec.dnsNames }] });
defineKind<Issuer>({ many: [{ ...certificates, index: (other: Certificate) => [other.spec.issuerRef.name] }] });
// @ts-expect-error
startGateway({ port: 'any' });
// @ts-expect-error
defineKind({ rest: { routes: [], paths: () => ({}) } });
// @ts-expect-error
defineKind<Issuer>({ health: ({ spec }) => spec.nothing });
// @ts-expect-error
const misspelt: Column<Issuer, Certificate> = { ...domains, value: (_, [first]) => first?.spec.dnsName };
// @ts-expect-error
const wrongArgument: Action<Issuer, { days: number }> = { token: (_, { days }) => days };
// @ts-expect-error
const verdict: Verdict = { phase: 'Done' };
// @ts-expect-error
const trigger: Trigger = { judge: (object, { podsOf }) => verdict };
`;

test("the manual's examples compile against the package's types, and mistakes do not", async () => {
  const checked = EXAMPLES.map((code) => code.replace(/^\];$/m, "] satisfies import('kubegate').KindDefinition[];"));
  const files = [...checked, TYPED + MISTAKES].map((code, index) => {
    writeFileSync(join(project, `example${index}.mts`), code);
    return `example${index}.mts`;
  });
  const flags = ['--ignoreConfig', '--strict', '--skipLibCheck', '--module', 'nodenext', '--noEmit'];
  const tsc = [resolve('node_modules/typescript/bin/tsc'), ...flags, ...files];
  expect(await exec(process.execPath, tsc, { cwd: project }).catch((error) => error)).toMatchObject({ stdout: '' });
});

test("the manual's typed plug-in has a column from another kind and an action, and refuses a manifest with 422", async () => {
  writeFileSync(join(project, 'typed.mjs'), transformSync(TYPED, { loader: 'ts' }).code);
  const kinds = ['--resources', '*.cert-manager.io', '--writable', '*.cert-manager.io'];
  const flags = ['--kubeconfig', cluster.kubeconfig, ...kinds, '--plugins', join(project, 'typed.mjs')];
  const gateway = clientOf((await serveCli(flags, installed)).url);
  const issuers = `/v1/namespaces/${namespace}/issuers.cert-manager.io`;
  expect((await gateway.rest('GET', `${issuers}?fields=domains`)).json.items).toEqual([{ domains: ['a', 'a', 'b'] }]);
  expect(await gateway.rest('PUT', `${issuers}/new`, { body: { spec: { acme: {} } } })).toMatchObject({
    status: 422,
    json: { causes: [{ field: 'spec.acme.email', message: 'is required here' }] },
  });
  const run = await gateway.rest('POST', `${issuers}/ca/setEmail?wait=30`, { body: { email: 'ada@example.com' } });
  expect(run).toMatchObject({ status: 200, json: { phase: 'SUCCEEDED' } });
  expect((await gateway.rest('GET', `${issuers}/ca`)).json.spec).toEqual({ acme: { email: 'ada@example.com' } });
});
