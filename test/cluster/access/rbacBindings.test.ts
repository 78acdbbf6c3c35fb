// manyNamespaces.cluster.test.ts compares this with the API server. These are the cases that it does not draw.
import { expect, test } from 'vitest';
import { RbacBindings } from '../../../src/cluster/access/rbacBindings.ts';

const LIST_PODS = { verb: 'list', group: '', resource: 'pods' };
const ROBOT = { username: 'system:serviceaccount:shop:robot', groups: ['robots'] };
const viewer = { metadata: { name: 'view' }, rules: [{ verbs: ['list'], apiGroups: [''], resources: ['pods'] }] };
const bound = (namespace, ...subjects) => ({
  metadata: { namespace, name: 'view' },
  roleRef: { kind: 'ClusterRole', name: 'view' },
  subjects,
});

test('it follows roles and bindings as they change', () => {
  const bindings = new RbacBindings();
  const scopes = () => [...bindings.scopesOf(ROBOT, LIST_PODS)].sort();
  bindings.put({ kind: 'ClusterRole' }, viewer);
  // A service account with no namespace is one of the binding's own.
  for (const namespace of ['shop', 'bank'])
    bindings.put({ kind: 'RoleBinding' }, bound(namespace, { kind: 'ServiceAccount', name: 'robot' }));
  expect(scopes()).toEqual(['shop']);
  const everywhere = bound(undefined, { kind: 'Group', name: 'robots' });
  bindings.put({ kind: 'ClusterRoleBinding' }, everywhere);
  bindings.put({ kind: 'RoleBinding' }, { ...bound('shop'), subjects: null });
  expect(scopes()).toEqual(['']);
  bindings.put({ kind: 'ClusterRole' }, { ...viewer, rules: [{ verbs: ['*'], nonResourceURLs: ['*'] }] });
  expect(scopes()).toEqual([]);
  bindings.put({ kind: 'ClusterRole' }, viewer);
  bindings.remove({ kind: 'ClusterRoleBinding' }, everywhere);
  expect(scopes()).toEqual([]);
});
