{{/*
The Deployment of the gateway or of one shard, with its disruption budget and autoscaler.
Takes root, component, scheme and values, and for a shard, shard and suffix.
*/}}
{{- define "kubegate.gateway" -}}
{{- $gateway := . -}}
{{- $args := list "serve" "--host=0.0.0.0" "--port=4000" "--auth=token" -}}
{{- $ports := dict -}}
{{- $volumes := dict -}}
{{- with .values -}}
  {{- range .kinds }}{{ $args = append $args (print "--resources=" .) }}{{ end -}}
  {{- range .writable }}{{ $args = append $args (print "--writable=" .) }}{{ end -}}
  {{- range .preload }}{{ $args = append $args (print "--preload=" .) }}{{ end -}}
  {{- range .corsOrigins }}{{ $args = append $args (print "--cors-origin=" .) }}{{ end -}}
  {{- if .readOnly }}{{ $args = append $args "--read-only" }}{{ end -}}
  {{- if .healthRules -}}
    {{- $args = append $args "--health-rules=/health/rules.yaml" -}}
    {{- $configMap := dict "name" (include "kubegate.suffixed" (dict "root" $.root "suffix" "health")) -}}
    {{- $_ := set $volumes "/health" (dict "name" "health" "configMap" $configMap) -}}
  {{- end -}}
  {{- with .metricsPort -}}
    {{- if or (le (int .) 1023) (eq (int .) 4000) }}{{ fail "gateway.metricsPort must be 0, or a port above 1023 other than 4000." }}{{ end -}}
    {{- $args = append $args (print "--metrics-port=" (int .)) -}}
    {{- $_ := set $ports "metrics" . -}}
  {{- end -}}
  {{- with .tlsSecretName -}}
    {{- $args = concat $args (list "--tls-cert=/tls/tls.crt" "--tls-key=/tls/tls.key") -}}
    {{- $_ := set $volumes "/tls" (dict "name" "tls" "secret" (dict "secretName" .)) -}}
  {{- end -}}

  {{- with .kubeconfigSecretName -}}
    {{- $args = append $args "--kubeconfig=/kubeconfig/config" -}}
    {{- $_ := set $volumes "/kubeconfig" (dict "name" "kubeconfig" "secret" (dict "secretName" .)) -}}
    {{- /* Exec plugins keep their tokens in the home folder, and the root file system is read-only. */ -}}
    {{- $_ = set $volumes "/home/kubegate" (dict "name" "home" "emptyDir" (dict "medium" "Memory" "sizeLimit" "16Mi")) -}}
    {{- $_ = set $gateway "env" (list (dict "name" "HOME" "value" "/home/kubegate")) -}}
  {{- else -}}
    {{- range .clusters }}{{ if not (regexMatch "(^|=)in-cluster$" .) }}{{ fail (printf "Set gateway.kubeconfigSecretName: gateway.clusters names %s." .) }}{{ end }}{{ end -}}
  {{- end -}}
  {{- range .clusters }}{{ $args = append $args (print "--clusters=" .) }}{{ end -}}
  {{- with .context }}{{ $args = append $args (print "--context=" .) }}{{ end -}}
  {{- with .subgraph }}{{ $args = append $args (print "--subgraph=" .) }}{{ end -}}
  {{- if .shareTokens }}{{ $args = append $args "--share-tokens" }}{{ end -}}

  {{- if .authenticationConfig -}}
    {{- $args = append $args "--authentication-config=/authentication/config.yaml" -}}
    {{- $configMap := dict "name" (include "kubegate.suffixed" (dict "root" $.root "suffix" "authentication")) -}}
    {{- $_ := set $volumes "/authentication" (dict "name" "authentication" "configMap" $configMap) -}}
  {{- end -}}
  {{- if or .login.issuer .login.clientId .login.scopes -}}
    {{- $args = append $args (print "--login-issuer=" (required "Set gateway.login.issuer." .login.issuer)) -}}
    {{- $args = append $args (print "--login-client-id=" (required "Set gateway.login.clientId." .login.clientId)) -}}
    {{- with .login.scopes }}{{ $args = append $args (print "--login-scopes=" (join "," .)) }}{{ end -}}
  {{- end -}}

  {{- if or .plugins.configMapName .plugins.files -}}
    {{- if not .plugins.files }}{{ fail "Set gateway.plugins.files to the keys of the ConfigMap to load." }}{{ end -}}
    {{- $configMap := dict "name" (required "Set gateway.plugins.configMapName." .plugins.configMapName) -}}
    {{- /* Below /app, so that a module can import "kubegate" and its dependencies. */ -}}
    {{- $_ := set $volumes "/app/plugins" (dict "name" "plugins" "configMap" $configMap) -}}
    {{- range .plugins.files }}{{ $args = append $args (print "--plugins=/app/plugins/" .) }}{{ end -}}
  {{- end -}}
{{- end -}}
{{- $_ := set $gateway "args" $args -}}
{{- $_ = set $gateway "ports" $ports -}}
{{- $_ = set $gateway "volumes" $volumes -}}
{{ include "kubegate.deployment" $gateway }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
{{ include "kubegate.metadata" $gateway }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "kubegate.selector" $gateway | nindent 6 }}
{{- with .values.autoscaling }}{{ if .enabled }}
{{- if not (($.values.resources).requests).cpu }}{{ fail "gateway.autoscaling needs gateway.resources.requests.cpu." }}{{ end }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
{{ include "kubegate.metadata" $gateway }}
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: {{ include "kubegate.objectName" $gateway }} }
  minReplicas: {{ .minReplicas }}
  maxReplicas: {{ .maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: {{ .targetCPUUtilizationPercentage }}
{{- end }}{{ end }}
{{- end }}

{{/* A Service of the API. Takes the same, and type. */}}
{{- define "kubegate.gatewayService" -}}
apiVersion: v1
kind: Service
{{ include "kubegate.metadata" . }}
spec:
  type: {{ .type }}
  selector: {{- include "kubegate.selector" . | nindent 4 }}
  ports:
    - name: {{ lower .scheme }}
      appProtocol: {{ lower .scheme }}
      port: {{ .root.Values.service.port }}
      targetPort: http
{{- end }}
