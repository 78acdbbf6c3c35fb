image:
  # No image is published. Build the Dockerfile, and name where you pushed it.
  repository: ""
  # Default: the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

gateway:
  replicas: 2
  # Kinds to serve besides the default set, as --resources takes them. The gateway's ClusterRole follows this list.
  # "all" and "secrets" add no rights: a kind that the gateway may not watch is read live, as the caller.
  kinds: []
  # Served kinds that take writes besides GitJob. Writes carry the caller's token, so this adds no rights.
  writable: []
  readOnly: false
  corsOrigins: []
  # A kubernetes.io/tls Secret to serve HTTPS with. It is read when a pod starts.
  tlsSecretName: ""
  extraArgs: []
  extraEnv: []
  resources:
    requests: { cpu: 100m, memory: 256Mi }
    limits: { memory: 2Gi }
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []

service:
  type: ClusterIP
  port: 80

ingress:
  enabled: false
  className: ""
  host: ""
  # Callers send their Kubernetes tokens, so set this unless TLS ends before the Ingress.
  tlsSecretName: ""
  annotations: {}

serviceMonitor:
  enabled: false
  labels: {}
  interval: 30s
  # How Prometheus checks the certificate of gateway.tlsSecretName.
  tlsConfig: {}

# Runs GitJobs. Leave it off where Rancher's controller runs.
controller:
  enabled: false
  # The only namespace whose GitJobs it runs, and in which it may create Jobs and get Secrets. Default: all.
  namespace: ""
  replicas: 1
  extraArgs: []
  extraEnv: []
  resources:
    requests: { cpu: 50m, memory: 192Mi }
    limits: { memory: 1Gi }
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []

# The GitJob CRD, for a cluster that has none. Uninstalling the release keeps it, and with it every GitJob.
crd:
  enabled: false

# Set to null where the platform assigns ids, as OpenShift does.
runAsUser: 1000
