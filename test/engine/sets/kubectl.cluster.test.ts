// Sets beside the real kubectl, on what the real Helm and Kustomize render.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sharedCluster } from '../../support/cluster.ts';
import { exec } from '../../support/exec.ts';
import { gatewayOn } from '../../support/gateway.ts';
import { runIn } from '../../support/objectRuns.ts';
import { asYaml, CONFIG_MAPS, configMap, kustomized, renderWeb, SET_KINDS, setClient } from '../../support/sets.ts';

const cluster = sharedCluster();
const gateway = await gatewayOn(cluster, SET_KINDS);

/** The objects without what differs between any two namespaces, and without the set's label. */
async function objectsIn(namespace) {
  const text = await cluster.kubectl(['get', 'deploy,svc,sa,cm,secret', '-n', namespace, '-o', 'json']);
  const varies =
    /^(uid|resourceVersion|creationTimestamp|namespace|status|clusterIPs?|applyset\..*|deployment\.kubernetes.*|generation)$/;
  const { items } = JSON.parse(text, (key, value) => {
    const isEmptied = /^(labels|annotations)$/.test(key) && Object.keys(value).length === 0;
    return varies.test(key) || isEmptied ? undefined : value;
  });
  return items.filter(({ metadata }) => !/^(applyset-|kube-|default$)/.test(metadata.name));
}

/** The lines that a diff adds and removes, but for the generation, which a set does not show. */
const changesIn = (diff) =>
  diff
    .split('\n')
    .filter((line) => /^[-+](?![-+]{2}| +generation:)/.test(line))
    .map((line) => line.replaceAll(/["']/g, ''))
    .sort();

test('the objects end as kubectl apply leaves them, and the preview agrees with kubectl diff', async () => {
  const [ours, theirs] = [
    await cluster.namespace('ours', { frozen: true }),
    await cluster.namespace('theirs', { frozen: true }),
  ];
  const set = setClient(gateway, ours);
  const rendered = await renderWeb(ours, { migrate: '', nodeSelector: { disk: 'fast' } });
  const upgraded = await renderWeb(ours, { migrate: '', image: 'web:2', greeting: 'two\nlines' });
  const customized = await kustomized(cluster, upgraded.replace(btoa('sample-password'), btoa('another')), {
    commonAnnotations: { team: 'web' },
    replicas: [{ name: 'web', count: 2 }],
  });
  for (const body of [rendered, upgraded, customized]) {
    if (body !== rendered) {
      const { stdout } = await cluster
        .kubectl(['diff', '--server-side', '-n', theirs, '-f', '-'], body)
        .catch((error) => error);
      const preview = runIn(await set.put(body, 'dryRun')).objects.map(({ diff }) => diff ?? '');
      expect(changesIn(stdout)).not.toEqual([]);
      expect(changesIn(preview.join(''))).toEqual(changesIn(stdout));
    }
    await cluster.kubectl(['apply', '--server-side', '-n', theirs, '-f', '-'], body);
    expect((await set.put(body, '')).status).toBe(202);
    expect(await objectsIn(ours)).toEqual(await objectsIn(theirs));
  }
});

test("a set has the id, labels and annotations that kubectl's own would have", async () => {
  const [namespace, other] = [await cluster.namespace(), await cluster.namespace()];
  const role = { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'Role', metadata: { name: 'r', namespace } };
  const body = [role, configMap('a', {}, { namespace: other })];
  async function marks() {
    const { labels, annotations } = (await cluster.get(CONFIG_MAPS, { namespace, name: 'applyset-web' })).metadata;
    const member = await cluster.get(CONFIG_MAPS, { namespace: other, name: 'a' });
    return { labels, annotations, member: member.metadata.labels };
  }
  const set = setClient(gateway, namespace);
  await set.put(body);
  const ours = await marks();
  await set.delete();

  const flags = [
    '--kubeconfig',
    cluster.kubeconfig,
    '--cache-dir',
    join(cluster.folder, 'kubectl-cache'),
    '-n',
    namespace,
  ];
  const apply = (objects) => {
    const args = [...flags, 'apply', '--server-side', '--prune', '--applyset=configmap/applyset-web', '-f', '-'];
    const running = exec(join(cluster.bin, 'kubectl'), args, { env: { ...process.env, KUBECTL_APPLYSET: 'true' } });
    running.child.stdin.end(asYaml(objects));
    return running;
  };
  await apply([role]);
  const { labels, annotations } = (await cluster.get(CONFIG_MAPS, { namespace, name: 'applyset-web' })).metadata;
  expect(Object.keys(ours.annotations)).toEqual(Object.keys(annotations));
  expect(ours).toEqual({
    labels,
    member: { 'applyset.kubernetes.io/part-of': labels['applyset.kubernetes.io/id'] },
    annotations: {
      'applyset.kubernetes.io/additional-namespaces': other,
      'applyset.kubernetes.io/contains-group-kinds': `ConfigMap,${annotations['applyset.kubernetes.io/contains-group-kinds']}`,
      'applyset.kubernetes.io/tooling': expect.stringMatching(/^kubegate\/v\d/),
    },
  });
  expect((await set.put(body)).json).toMatchObject({
    status: 409,
    detail: expect.stringContaining("not one of kubegate's"),
  });
});
