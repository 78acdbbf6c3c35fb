{{/*
The ServiceAccount and Deployment of a component, which answers its probes on port 4000.
Takes root, component, args, scheme, and optionally lifecycle, and a volume with its mountPath.
*/}}
{{- define "kubegate.deployment" -}}
{{- $values := get .root.Values .component -}}
{{- $image := .root.Values.image -}}
{{- $repository := required "Set image.repository: build the Dockerfile and push it where the cluster can pull it." $image.repository -}}
apiVersion: v1
kind: ServiceAccount
{{ include "kubegate.metadata" . }}
---
apiVersion: apps/v1
kind: Deployment
{{ include "kubegate.metadata" . }}
spec:
  replicas: {{ $values.replicas }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: {{- include "kubegate.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "kubegate.labels" . | nindent 8 }}
      annotations: {{ toJson $values.podAnnotations }}
    spec:
      serviceAccountName: {{ include "kubegate.componentName" . }}
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      imagePullSecrets:
        {{- range $image.pullSecrets }}
        - name: {{ quote . }}
        {{- end }}
      nodeSelector: {{ toJson $values.nodeSelector }}
      tolerations: {{ toJson $values.tolerations }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "kubegate.selector" . | nindent 14 }}
      securityContext:
        runAsNonRoot: true
        {{- with .root.Values.runAsUser }}
        runAsUser: {{ int . }}
        runAsGroup: {{ int . }}
        {{- end }}
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: {{ .component }}
          image: {{ printf "%s:%s" $repository ($image.tag | default .root.Chart.AppVersion | toString) | quote }}
          imagePullPolicy: {{ $image.pullPolicy }}
          args: {{- concat .args $values.extraArgs | toYaml | nindent 12 }}
          env: {{ toJson $values.extraEnv }}
          ports:
            - { name: http, containerPort: 4000 }
          startupProbe:
            httpGet: { path: /healthz, port: http, scheme: {{ .scheme }} }
            periodSeconds: 2
            failureThreshold: 60
          # Patient, because a restart empties the cache, and building a large schema keeps the process busy.
          livenessProbe:
            httpGet: { path: /healthz, port: http, scheme: {{ .scheme }} }
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http, scheme: {{ .scheme }} }
            periodSeconds: 5
            timeoutSeconds: 5
          {{- with .lifecycle }}
          lifecycle: {{ toJson . }}
          {{- end }}
          resources: {{ toJson $values.resources }}
          terminationMessagePolicy: FallbackToLogsOnError
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
      {{- if .volume }}
          volumeMounts:
            - { name: {{ .volume.name }}, mountPath: {{ .mountPath }} }
      volumes:
        - {{ toJson .volume }}
      {{- end }}
{{- end }}
