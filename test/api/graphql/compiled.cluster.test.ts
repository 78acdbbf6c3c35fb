import fc from 'fast-check';
import { execute, getOperationAST, getVariableValues, parse, validate } from 'graphql';
import { compileQuery } from 'graphql-jit';
import { afterAll, expect, test, vi } from 'vitest';
import { Core } from '../../../src/api/core.ts';
import { translate } from '../../../src/api/graphql/execution/errors.ts';
import { prepare } from '../../../src/api/graphql/execution/prepare.ts';
import { atOnce } from '../../../src/base/scheduler.ts';
import { stringifyJson } from '../../../src/encoding/json.ts';
import { coreOptions } from '../../../src/gateway/options.ts';
import { JOBS, NODES, PODS } from '../../../src/kube/builtins.ts';
import { GITJOBS } from '../../../src/plugins/gitjob/types.ts';
import { sampleNodes } from '../../../src/sandbox/samples/nodes.ts';
import { ownCluster } from '../../support/cluster.ts';
import { memoryLog } from '../../support/gateway.ts';
import { aGitJob, aNode, aPod } from '../../support/objects.ts';
import { queries } from '../../support/queryGenerator.ts';
import { until } from '../../support/waiting.ts';

vi.mock('graphql-jit', { spy: true });
// Files share their modules, and only this one is to have those that were loaded with the spy.
vi.hoisted(() => vi.resetModules());
afterAll(() => void vi.resetModules());

// A cluster of its own, because nothing may change between the two executions of a query.
const cluster = await ownCluster({ controllerManager: false });
const namespace = await cluster.namespace();
for (const node of [...sampleNodes().slice(0, 3), aNode('a')]) await cluster.create(NODES, node);
for (const name of ['a', 'b']) {
  const owner = await cluster.create(GITJOBS, aGitJob(namespace, name, { labels: { team: name } }));
  const ownerReferences = [
    { apiVersion: owner.apiVersion, kind: 'GitJob', name, uid: owner.metadata.uid, controller: true },
  ];
  const annotations = { generation: '1', commit: 'abc' };
  await cluster.create(JOBS, { metadata: { namespace, name, ownerReferences, annotations }, spec: owner.spec.jobSpec });
  await cluster.create(PODS, aPod(namespace, name, { nodeName: 'a', ownerReferences }));
}
// Too large for Int64, so that a leaf fails.
await cluster.patch(NODES, { name: 'a' }, { status: { images: [{ names: ['huge'], sizeBytes: 2 ** 60 }] } }, 'status');
const limited = await cluster.user();
await limited.grant([{ verbs: ['get', 'list'], resources: ['nodes', 'gitjobs'] }]);

const { log, logs } = memoryLog();
const core = new Core(coreOptions({ auth: 'token', kubeconfig: cluster.kubeconfig, log }));
afterAll(() => core.close());
await until(() => !core.engine.notReady);
const { schema } = core.served;

const [NAME, CREATED_AT, DESC] = ['NAME', 'CREATED_AT', 'DESC'].map(Symbol);
const CHOICES = {
  name: ['a', 'a', 'a', 'b', 'cpu', '', `it's \`a\` "name" \\ \u2028 $& \${x}`],
  namespace: [namespace, namespace, namespace, 'default'],
  first: [0, 1, 2, 50, 50, -1],
  labelSelector: ['team', '!team', 'team in (a,b)', '', '!other', 'team in'],
  where: [
    {},
    { name: { in: 'a' } },
    { name: { in: ['a', 'b'], startsWith: 'a' } },
    { or: [{ name: { contains: '-' } }, { not: { name: { eq: 'b' } } }] },
    { createdAt: { gt: '2020-01-01T00:00:00Z' } },
  ],
  orderBy: [
    [{ field: NAME }],
    { field: NAME, direction: DESC },
    [{ field: CREATED_AT }, { field: NAME, direction: DESC }],
  ],
  onlyPermitted: [true, false],
  field: [NAME, CREATED_AT],
  path: ['metadata.name', 'status', 'no.such', '['],
  id: ['not a run'],
  // At most one of them is refused, since which of two refusals comes first is a race.
  resources: [
    ['pods', 'nodes'],
    ['gitjobs', 'nodes', 'jobs'],
  ],
  resource: ['pods', 'jobs'],
};
const favourites =
  'node nodes gitJob gitJobs pods jobs items edges status conditions images sizeBytes spec metadata run resource objects owners _owned'.split(
    ' ',
  );

test('compiled execution gives the data and errors of graphql-js', async () => {
  const seen = { data: 0, errors: 0 };
  const generated = queries(schema, { choices: ({ name }) => CHOICES[name], favourites });
  const property = fc.asyncProperty(
    generated,
    fc.constantFrom(cluster.tokens.admin, limited.token),
    async ({ query, variables }, token) => {
      const document = parse(query);
      fc.pre(validate(schema, document).length === 0);
      const operation = getOperationAST(document);
      const { coerced } = getVariableValues(schema, operation.variableDefinitions, variables);
      fc.pre(coerced !== undefined);
      const caller = await core.admit(`Bearer ${token}`, { headers: {}, socket: {} });
      const shown = ({ data, errors = [] }) => ({
        data: data && stringifyJson(data),
        errors: errors.map((error) => JSON.stringify(translate(error, log))).sort(),
      });
      const context = () => core.context(caller, { id: undefined, log, signal: () => new AbortController().signal });
      const expected = shown(await execute({ schema, document, variableValues: variables, contextValue: context() }));
      const prepared = atOnce(prepare(schema, document, operation, core.options.limits));
      expect(shown(await prepared.execute(context(), variables, coerced))).toEqual(expected);
      seen.data += Number(expected.data?.length > 200);
      seen.errors += Number(expected.errors.length > 0);
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 400, endOnFailure: true });
  expect(Math.min(seen.data, seen.errors)).toBeGreaterThan(50);
  expect(compileQuery.mock.results.filter(({ value }) => value.query).length).toBeGreaterThan(200);
  expect(logs.filter(({ msg }) => msg === 'unexpected error')).toEqual([]);
});
