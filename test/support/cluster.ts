import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, inject } from 'vitest';
import { pause } from '../../src/base/backoff.ts';
import { ignoring } from '../../src/base/errors.ts';
import { Connection } from '../../src/cluster/connection/connection.ts';
import { bearer, OWN_CREDENTIAL } from '../../src/cluster/connection/credential.ts';
import { installCrd } from '../../src/cluster/connection/installCrd.ts';
import { loadClusterConfig } from '../../src/cluster/connection/kubeconfig.ts';
import { resourcePath } from '../../src/cluster/connection/paths.ts';
import { NAMESPACES, SERVICE_ACCOUNTS } from '../../src/kube/builtins.ts';
import { apiVersionOf } from '../../src/kube/object.ts';
import { gitJobCrd } from '../../src/plugins/gitjob/crd.ts';
import { kubeconfigText, startControlPlane } from '../../src/sandbox/controlPlane.ts';
import { exec } from './exec.ts';
import { FROZEN } from './workloadFreeze.ts';

export const unique = (prefix) => `${prefix}-${randomBytes(4).toString('hex')}`;

export const ref = (apiVersion, kind, plural, namespaced = true) => {
  const [version, group = ''] = apiVersion.split('/').reverse();
  return { group, version, kind, plural, namespaced };
};

const RBAC = 'rbac.authorization.k8s.io';

/** The control plane that all files share. Keep to your own namespaces and names. Call at the top of a file. */
export function sharedCluster() {
  const info = inject('cluster');
  const connection = new Connection(loadClusterConfig({ kubeconfig: info.kubeconfig }));
  afterAll(() => connection.close());
  return withHelpers({ ...info, client: connection.as(OWN_CREDENTIAL), as: (token) => connection.as(bearer(token)) });
}

/** A control plane for this file alone, stopped after it. Await it at the top of a file. */
export async function ownCluster({ gitJobs = true, ...options } = {}) {
  const plane = await startControlPlane(options);
  afterAll(() => plane.stop());
  if (gitJobs) await installCrd(plane.client, gitJobCrd());
  return withHelpers(plane);
}

/** Adds direct access as the administrator, which does not pass through the gateway. */
export function withHelpers(plane) {
  const { client } = plane;
  const cluster = {
    ...plane,
    create: (kind, object) =>
      client.json({
        method: 'POST',
        path: resourcePath(kind, { namespace: object.metadata.namespace }),
        body: { apiVersion: apiVersionOf(kind), kind: kind.kind, ...object },
      }),
    /** Undefined when there is no such object. */
    get: (kind, key) => client.json({ path: resourcePath(kind, key) }).catch(ignoring('NOT_FOUND')),
    list: async (kind, { namespace, ...query } = {}) =>
      (await client.json({ path: resourcePath(kind, { namespace }), query })).items,
    patch: (kind, key, body, subresource) =>
      client.json({ method: 'PATCH', path: resourcePath(kind, key, subresource), body }),
    delete: (kind, key) =>
      client.json({
        method: 'DELETE',
        path: resourcePath(kind, key),
        query: { propagationPolicy: 'Background', gracePeriodSeconds: 0 },
      }),

    /** A new namespace in which pods can be created at once. On the shared cluster, no controller acts in a `frozen` one. */
    async namespace(prefix = 'test', { frozen = false } = {}) {
      const name = unique(prefix);
      await cluster.create(NAMESPACES, { metadata: { name, labels: frozen ? FROZEN : undefined } });
      await cluster
        .create(SERVICE_ACCOUNTS, { metadata: { namespace: name, name: 'default' } })
        .catch(ignoring('ALREADY_EXISTS'));
      return name;
    },

    /** A new service account with no rights. `grant` binds rules, and returns the function that revokes them. */
    async user() {
      const account = { namespace: 'default', name: unique('user') };
      await cluster.create(SERVICE_ACCOUNTS, { metadata: account });
      const path = resourcePath(SERVICE_ACCOUNTS, account, 'token');
      const { token } = (await client.json({ method: 'POST', path, body: { spec: {} } })).status;
      async function grant(rules, namespace) {
        const name = unique('grant');
        const bindings = namespace
          ? ref(`${RBAC}/v1`, 'RoleBinding', 'rolebindings')
          : ref(`${RBAC}/v1`, 'ClusterRoleBinding', 'clusterrolebindings', false);
        await cluster.create(ref(`${RBAC}/v1`, 'ClusterRole', 'clusterroles', false), {
          metadata: { name },
          rules: [...rules, { verbs: ['get'], resources: [name] }].map((rule) => ({ apiGroups: ['*'], ...rule })),
        });
        await cluster.create(bindings, {
          metadata: { name, namespace },
          roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name },
          subjects: [{ kind: 'ServiceAccount', ...account }],
        });
        // The authorizer has its own cache. It knows the grant once it allows the made-up resource above.
        const review = {
          method: 'POST',
          path: '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews',
          body: { spec: { resourceAttributes: { verb: 'get', resource: name, namespace } } },
        };
        while (!(await plane.as(token).json(review)).status.allowed) await pause(10);
        return () => cluster.delete(bindings, { name, namespace });
      }
      return { username: `system:serviceaccount:default:${account.name}`, token, grant };
    },

    /** Writes a kubeconfig from its `user` and `cluster` entries, and returns the path. */
    kubeconfigFor(user, overrides = {}) {
      const path = join(plane.folder, unique('kubeconfig'));
      const entry = { server: plane.server, 'certificate-authority': plane.certFile, ...overrides };
      writeFileSync(path, kubeconfigText(entry, user));
      return path;
    },

    async kubectl(args, input) {
      const common = ['--kubeconfig', plane.kubeconfig, '--cache-dir', join(plane.folder, 'kubectl-cache')];
      const running = exec(join(plane.bin, 'kubectl'), [...common, ...args], { maxBuffer: 1 << 28 });
      running.child.stdin.end(input);
      return (await running).stdout;
    },
  };
  return cluster;
}
