// The controller manager cannot be told to skip a namespace, so admission refuses its writes there.
const API = '/apis/admissionregistration.k8s.io/v1';
const metadata = { name: 'freeze-workloads' };

/** In a namespace with this label, a workload gets no pods and keeps the status that a test gives it. */
export const FROZEN = { 'test.kubegate.dev/frozen': 'true' };

export async function installWorkloadFreeze(client) {
  const rule = (group, resources) => ({
    apiGroups: [group],
    apiVersions: ['*'],
    operations: ['CREATE', 'UPDATE'],
    resources,
  });
  const spec = {
    matchConstraints: {
      namespaceSelector: { matchLabels: FROZEN },
      resourceRules: [
        rule('apps', ['*/*']),
        rule('batch', ['*/*']),
        rule('policy', ['*/*']),
        rule('', ['pods', 'persistentvolumeclaims']),
      ],
    },
    // The garbage collector must still be able to lift its finalizers.
    validations: [
      { expression: "request.userInfo.username != 'controller-manager' || has(object.metadata.deletionTimestamp)" },
    ],
  };
  await client.json({ method: 'POST', path: `${API}/validatingadmissionpolicies`, body: { metadata, spec } });
  await client.json({
    method: 'POST',
    path: `${API}/validatingadmissionpolicybindings`,
    body: { metadata, spec: { policyName: metadata.name, validationActions: ['Deny'] } },
  });
}
