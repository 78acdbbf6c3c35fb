{{- $gateway := dict "root" . "component" "gateway" "scheme" "HTTP" -}}
{{- $args := list "serve" "--host=0.0.0.0" "--port=4000" "--auth=token" -}}
{{- $ports := dict -}}
{{- $volumes := dict -}}
{{- with .Values.gateway -}}
  {{- range .kinds }}{{ $args = append $args (print "--resources=" .) }}{{ end -}}
  {{- range .writable }}{{ $args = append $args (print "--writable=" .) }}{{ end -}}
  {{- range .preload }}{{ $args = append $args (print "--preload=" .) }}{{ end -}}
  {{- range .corsOrigins }}{{ $args = append $args (print "--cors-origin=" .) }}{{ end -}}
  {{- if .readOnly }}{{ $args = append $args "--read-only" }}{{ end -}}
  {{- if .healthRules -}}
    {{- $args = append $args "--health-rules=/health/rules.yaml" -}}
    {{- $configMap := dict "name" (include "kubegate.suffixed" (dict "root" $ "suffix" "health")) -}}
    {{- $_ := set $volumes "/health" (dict "name" "health" "configMap" $configMap) -}}
  {{- end -}}
  {{- with .metricsPort -}}
    {{- if or (le (int .) 1023) (eq (int .) 4000) }}{{ fail "gateway.metricsPort must be 0, or a port above 1023 other than 4000." }}{{ end -}}
    {{- $args = append $args (print "--metrics-port=" (int .)) -}}
    {{- $_ := set $ports "metrics" . -}}
  {{- end -}}
  {{- with .tlsSecretName -}}
    {{- $args = concat $args (list "--tls-cert=/tls/tls.crt" "--tls-key=/tls/tls.key") -}}
    {{- $_ := set $gateway "scheme" "HTTPS" -}}
    {{- $_ = set $volumes "/tls" (dict "name" "tls" "secret" (dict "secretName" .)) -}}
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
  {{- if .shareTokens }}{{ $args = append $args "--share-tokens" }}{{ end -}}

  {{- if .authenticationConfig -}}
    {{- $args = append $args "--authentication-config=/authentication/config.yaml" -}}
    {{- $configMap := dict "name" (include "kubegate.suffixed" (dict "root" $ "suffix" "authentication")) -}}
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
{{- if and (ne .Values.service.type "ClusterIP") (not .Values.gateway.tlsSecretName) (not .Values.service.allowNoTls) -}}
  {{- fail (printf "A %s Service needs gateway.tlsSecretName, or callers' tokens travel in clear. If a load balancer ends TLS, set service.allowNoTls." .Values.service.type) -}}
{{- end -}}
{{- $_ := set $gateway "args" $args -}}
{{- $_ = set $gateway "ports" $ports -}}
{{- $_ = set $gateway "volumes" $volumes -}}
{{ include "kubegate.deployment" $gateway }}
---
apiVersion: v1
kind: Service
{{ include "kubegate.metadata" $gateway }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "kubegate.selector" $gateway | nindent 4 }}
  ports:
    - name: {{ lower $gateway.scheme }}
      appProtocol: {{ lower $gateway.scheme }}
      port: {{ .Values.service.port }}
      targetPort: http
{{- with .Values.gateway.metricsPort }}
---
# Apart from the gateway's Service, which may be a LoadBalancer.
apiVersion: v1
kind: Service
{{ include "kubegate.metadata" (dict "root" $ "component" "gateway" "suffix" "metrics") }}
spec:
  selector: {{- include "kubegate.selector" $gateway | nindent 4 }}
  ports:
    - { name: metrics, appProtocol: http, port: {{ int . }}, targetPort: metrics }
{{- end }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
{{ include "kubegate.metadata" $gateway }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "kubegate.selector" $gateway | nindent 6 }}
