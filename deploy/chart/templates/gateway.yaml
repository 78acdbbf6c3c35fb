{{- $gateway := dict "root" . "component" "gateway" "scheme" "HTTP" -}}
{{- $args := list "serve" "--host=0.0.0.0" "--port=4000" "--auth=token" -}}
{{- with .Values.gateway -}}
  {{- range .kinds }}{{ $args = append $args (print "--resources=" .) }}{{ end -}}
  {{- range .writable }}{{ $args = append $args (print "--writable=" .) }}{{ end -}}
  {{- range .corsOrigins }}{{ $args = append $args (print "--cors-origin=" .) }}{{ end -}}
  {{- if .readOnly }}{{ $args = append $args "--read-only" }}{{ end -}}
  {{- with .tlsSecretName -}}
    {{- $args = concat $args (list "--tls-cert=/tls/tls.crt" "--tls-key=/tls/tls.key") -}}
    {{- $_ := set $gateway "scheme" "HTTPS" -}}
    {{- $_ = set $gateway "volume" (dict "name" "tls" "secret" (dict "secretName" .)) -}}
    {{- $_ = set $gateway "mountPath" "/tls" -}}
  {{- end -}}
{{- end -}}
{{- $_ := set $gateway "args" $args -}}
{{- /* Requests go on arriving until every proxy has learned that the pod is leaving. */ -}}
{{- $_ = set $gateway "lifecycle" (dict "preStop" (dict "exec" (dict "command" (list "sleep" "5")))) -}}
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
---
apiVersion: policy/v1
kind: PodDisruptionBudget
{{ include "kubegate.metadata" $gateway }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "kubegate.selector" $gateway | nindent 6 }}
