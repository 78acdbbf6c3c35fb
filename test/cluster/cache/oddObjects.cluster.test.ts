// Objects that the API server stores, and that JSON.parse, JSON.stringify or a recursion would spoil.
import { expect, test } from 'vitest';
import { ref, sharedCluster } from '../../support/cluster.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { aPod } from '../../support/objects.ts';

const POD_TEMPLATES = ref('v1', 'PodTemplate', 'podtemplates');
const DEEP = `${'{"f:a":'.repeat(9000)}{}${'}'.repeat(9000)}`;
const WIDE = `日${'x'.repeat(100_000)}`;

const cluster = sharedCluster();
const gateway = await gatewayOn(cluster, { resources: ['podtemplates'] });
const { spec } = aPod();

test.each([
  ['is nested 9,000 deep', { spec, metadata: { managedFields: [{ manager: 'a', fieldsV1: JSON.parse(DEEP) }] } }, DEEP],
  [
    'has an integer past 2^53',
    { spec: { ...spec, terminationGracePeriodSeconds: 2n ** 53n + 1n } },
    ':9007199254740993',
  ],
  ['has a long text beyond Latin-1', { spec, metadata: { annotations: { a: WIDE } } }, `"${WIDE}"`],
])('an object that %s is followed through an edit, and shown as it is stored', async (_, template, expected) => {
  const key = { namespace: await cluster.namespace(), name: 'odd' };
  const path = `/v1/namespaces/${key.namespace}/podtemplates`;
  const count = async (search) => (await gateway.rest('GET', path + search)).json.totalCount;
  await cluster.create(POD_TEMPLATES, { metadata: key, template });
  await expect.poll(() => count('')).toBe(1);
  await cluster.patch(POD_TEMPLATES, key, { metadata: { labels: { edited: 'yes' } } });
  await expect.poll(() => count('?labelSelector=edited')).toBe(1);

  const query = `{ podTemplate(namespace: "${key.namespace}", name: "odd") { raw } }`;
  for (const url of [`${path}/odd`, `${path}/odd?live`, `/graphql?query=${encodeURIComponent(query)}`])
    expect((await gateway.rest('GET', url)).text.includes(expected), url).toBe(true);
  await cluster.delete(POD_TEMPLATES, key);
});
