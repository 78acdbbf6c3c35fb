{{/* Takes root, component and values. */}}
{{- define "kubegate.serviceAccount" -}}
apiVersion: v1
kind: ServiceAccount
{{ include "kubegate.metadata" . }}
  {{- with .values.serviceAccountAnnotations }}
  annotations: {{ toJson . }}
  {{- end }}
{{- end }}

{{/*
The Deployment of a component, which answers its probes on port 4000.
Takes root, component, values, args, scheme, ports (further ones, by name), volumes (by mount path), and optionally env.
*/}}
{{- define "kubegate.deployment" -}}
{{- $values := .values -}}
{{- $image := .root.Values.image -}}
{{- $repository := required "Set image.repository: build the Dockerfile and push it where the cluster can pull it." $image.repository -}}
{{- $reference := printf "%s:%s" $repository ($image.tag | default .root.Chart.AppVersion | toString) -}}
{{- with $image.digest -}}
  {{- if not (regexMatch "^sha(256:[0-9a-f]{64}|512:[0-9a-f]{128})$" .) }}{{ fail "image.digest must be sha256: and 64 hex digits." }}{{ end -}}
  {{- $reference = printf "%s@%s" $repository . -}}
{{- end -}}
apiVersion: apps/v1
kind: Deployment
{{ include "kubegate.metadata" . }}
spec:
  {{- if not ($values.autoscaling).enabled }}
  replicas: {{ $values.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: {{- include "kubegate.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "kubegate.labels" . | nindent 8 }}
        {{- range $name, $value := $values.podLabels }}
        {{- if hasKey (include "kubegate.labels" $ | fromYaml) $name }}{{ fail (printf "podLabels cannot set %s: the chart does." $name) }}{{ end }}
        {{ quote $name }}: {{ quote $value }}
        {{- end }}
      annotations: {{ toJson $values.podAnnotations }}
    spec:
      serviceAccountName: {{ include "kubegate.componentName" . }}
      enableServiceLinks: false
      # The gateway drains for up to 25 s, and then gives requests 15 s to finish.
      terminationGracePeriodSeconds: 45
      imagePullSecrets:
        {{- range $image.pullSecrets }}
        - name: {{ quote . }}
        {{- end }}
      nodeSelector: {{ toJson $values.nodeSelector }}
      tolerations: {{ toJson $values.tolerations }}
      {{- with $values.affinity }}
      affinity: {{ toJson . }}
      {{- end }}
      {{- with $values.priorityClassName }}
      priorityClassName: {{ quote . }}
      {{- end }}
      topologySpreadConstraints:
        {{- $overNodes := dict "topologyKey" "kubernetes.io/hostname" "maxSkew" 1 "whenUnsatisfiable" "ScheduleAnyway" }}
        {{- $ownPods := dict "matchLabels" (include "kubegate.selector" . | fromYaml) }}
        {{- range $values.topologySpreadConstraints | default (list $overNodes) }}
        - {{ set (deepCopy .) "labelSelector" (.labelSelector | default $ownPods) | toJson }}
        {{- end }}
      securityContext:
        runAsNonRoot: true
        {{- with .root.Values.runAsUser }}
        runAsUser: {{ int . }}
        runAsGroup: {{ int . }}
        {{- end }}
        seccompProfile: { type: RuntimeDefault }
      {{- with $values.initContainers }}
      initContainers: {{ toJson . }}
      {{- end }}
      containers:
        - name: {{ .component }}
          image: {{ quote $reference }}
          imagePullPolicy: {{ $image.pullPolicy }}
          args: {{- concat .args $values.extraArgs | toYaml | nindent 12 }}
          env: {{ concat (.env | default list) ($values.extraEnv | default list) | default list | toJson }}
          ports:
            - { name: http, containerPort: 4000 }
            {{- range $name, $port := .ports }}
            - { name: {{ $name }}, containerPort: {{ int $port }} }
            {{- end }}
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
          resources: {{ toJson $values.resources }}
          terminationMessagePolicy: FallbackToLogsOnError
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          {{- $mounts := $values.extraVolumeMounts | default list }}
          {{- $volumes := $values.extraVolumes | default list }}
          {{- range $path, $volume := .volumes }}
            {{- $mounts = prepend $mounts (dict "name" $volume.name "mountPath" $path) }}
            {{- $volumes = prepend $volumes $volume }}
          {{- end }}
          volumeMounts: {{ toJson $mounts }}
      volumes: {{ toJson $volumes }}
{{- end }}
