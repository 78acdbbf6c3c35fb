# An account to call the gateway with. It reads the default set, and writes GitJobs in the namespace ci.
apiVersion: v1
kind: Namespace
metadata: { name: ci }
---
apiVersion: v1
kind: ServiceAccount
metadata: { name: developer, namespace: ci }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: { name: kubegate-developer }
rules:
  - { apiGroups: [""], resources: [nodes, pods, pods/log, events, namespaces], verbs: [get, list, watch] }
  - { apiGroups: [batch], resources: [jobs], verbs: [get, list, watch] }
  - { apiGroups: [gitjob.cattle.io], resources: [gitjobs], verbs: [get, list, watch] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: { name: kubegate-developer }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kubegate-developer }
subjects: [{ kind: ServiceAccount, name: developer, namespace: ci }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: kubegate-developer, namespace: ci }
rules:
  - { apiGroups: [gitjob.cattle.io], resources: [gitjobs], verbs: [create, patch, delete] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: kubegate-developer, namespace: ci }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: kubegate-developer }
subjects: [{ kind: ServiceAccount, name: developer, namespace: ci }]
