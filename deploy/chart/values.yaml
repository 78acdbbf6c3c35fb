image:
  # No image is published. Build the Dockerfile, and name where you pushed it.
  repository: ""
  # Default: the chart's appVersion.
  tag: ""
  # Such as sha256:…. It pins the image, and the tag is then not used.
  digest: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

gateway:
  # Not used with autoscaling.
  replicas: 2
  autoscaling:
    enabled: false
    minReplicas: 2
    maxReplicas: 6
    # Of the requested CPU, so 700 is 0.7 of the one core that a replica can use. Lower it if you request more.
    targetCPUUtilizationPercentage: 700

  # Kinds to serve besides the default set, as --resources takes them. The gateway's ClusterRole follows this list.
  # "*.example.com" grants that group, and those below it that the cluster has when Helm runs.
  # "all" and "secrets" add no rights: a kind that the gateway may not watch is read live, as the caller.
  kinds: []
  # Served kinds that take writes besides GitJob. Writes are made as the caller, so this adds no rights.
  writable: []
  # Served kinds that a replica caches before it is ready, and keeps while nobody reads them.
  preload: [pods]
  readOnly: false
  # What healthy means for a kind, as in Flux's healthCheckExprs: apiVersion, kind, and the CEL expressions current,
  # inProgress and failed. Edits need no restart.
  healthRules: []
  corsOrigins: []
  # A kubernetes.io/tls Secret to serve HTTPS with. A renewed certificate is picked up with no restart.
  tlsSecretName: ""
  # Lets the gateway list and watch roles and bindings. A change in them tells it when to review callers' rights again,
  # so a subscription over many namespaces costs the API server far fewer access reviews.
  watchRbac: true
  # Where /metrics is served, as plain HTTP, behind a Service of its own. 0 leaves it on the public port.
  metricsPort: 9090

  # A Secret whose key "config" is a kubeconfig. Its other keys are files beside it. Edits need no restart.
  kubeconfigSecretName: ""
  # The contexts to serve, as --clusters takes them: a context, name=context, in-cluster or all.
  clusters: []
  # For the workload identity with which an exec plugin signs in to a managed cluster.
  serviceAccountAnnotations: {}
  # The default home cluster. Default: the kubeconfig's current context if it is served, else the first.
  context: ""
  # Also serves /subgraph for Apollo Federation, with this prefix before every name.
  subgraph: ""
  # Splits the clusters over several Deployments. Each shard has a name and its clusters, and may have a context, a
  # subgraph, and its own kubeconfigSecretName, preload, replicas and resources. The Ingress sends /clusters/{name} to
  # that cluster's shard, and all else to the first. Lists are merged within a shard only.
  shards: []
  # Sends a caller's Kubernetes token to every cluster. Each of them can then replay it to the others.
  shareTokens: false

  # Kubernetes' AuthenticationConfiguration, as text (--set-file) or as a map. Edits need no restart.
  # With it the gateway may impersonate those whom gateway.impersonate names.
  authenticationConfig: ""
  impersonate:
    # The only users that may sign in, with their prefix.
    users: []
    # Every group that a token may carry, with its prefix. One that is missing here locks its user out.
    groups: []
    # Lets an empty list mean anyone, which makes the gateway's account a cluster admin.
    allowAnyone: false
  # The Sign in button of the two pages.
  login:
    issuer: ""
    clientId: ""
    scopes: []

  # Modules for --plugins: a ConfigMap, and those of its keys to load. They are read at start.
  plugins:
    configMapName: ""
    files: []

  extraArgs: []
  extraEnv: []
  extraVolumes: []
  extraVolumeMounts: []
  initContainers: []
  # The heap takes three quarters of the memory limit. A kind that does not fit in it is refused.
  resources:
    requests: { cpu: 100m, memory: 256Mi }
    limits: { memory: 2Gi }
  podAnnotations: {}
  podLabels: {}
  priorityClassName: ""
  nodeSelector: {}
  tolerations: []
  affinity: {}
  # Default: spread over Nodes where possible. A constraint with no labelSelector gets that of these pods.
  topologySpreadConstraints: []

service:
  type: ClusterIP
  port: 80
  # Callers send their tokens, so a NodePort or LoadBalancer needs gateway.tlsSecretName. Set this instead if a load
  # balancer in front ends TLS.
  allowNoTls: false

ingress:
  enabled: false
  className: ""
  host: ""
  tlsSecretName: ""
  # Callers send their tokens, so the Ingress needs tlsSecretName. Set this instead if the certificate is set elsewhere.
  allowNoTls: false
  # How long the Ingress controller waits for an answer. Keep it above --max-wait-seconds. 0 leaves it to the controller.
  timeoutSeconds: 3660
  annotations: {}

serviceMonitor:
  enabled: false
  labels: {}
  interval: 30s
  # With gateway.metricsPort 0: how Prometheus checks the certificate of gateway.tlsSecretName.
  tlsConfig: {}

# Closes every port but these. Each list holds NetworkPolicy peers, and an empty one admits everybody.
networkPolicy:
  enabled: false
  apiFrom: []
  metricsFrom: []
  webhookFrom: []
  # NetworkPolicy egress rules. Default: no limit. Allow DNS and the API servers, and for the gateway the token
  # issuers, for the controller the git servers.
  gatewayEgress: []
  controllerEgress: []

# Runs GitJobs. Leave it off where Rancher's controller runs.
controller:
  enabled: false
  # The only namespace whose GitJobs it runs, and in which it may create Jobs and get Secrets. Default: all.
  namespace: ""
  replicas: 1
  # With false, an SSH repository whose Secret has no known_hosts is cloned from whichever host answers.
  strictHostKeys: true
  # The container that clones the repository in each Job.
  clone:
    # auto, assigned (the platform chooses, as on OpenShift) or a uid. Default: auto.
    user: ""
    # Default: the controller's own defaults for that container.
    resources: {}
  webhook:
    # A Secret whose key "secret" signs push events. With it, POST /hooks gets a Service and a path on the Ingress.
    secretName: ""

  extraArgs: []
  extraEnv: []
  extraVolumes: []
  extraVolumeMounts: []
  initContainers: []
  resources:
    requests: { cpu: 50m, memory: 192Mi }
    limits: { memory: 1Gi }
  podAnnotations: {}
  podLabels: {}
  priorityClassName: ""
  nodeSelector: {}
  tolerations: []
  affinity: {}
  topologySpreadConstraints: []

# The GitJob CRD, for a cluster that has none. Uninstalling the release keeps it, and with it every GitJob.
crd:
  enabled: false

# Set to null where the platform assigns ids, as OpenShift does.
runAsUser: 1000
