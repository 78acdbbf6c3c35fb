{{- if .Values.gateway.authenticationConfig -}}
apiVersion: v1
kind: ConfigMap
{{ include "kubegate.metadata" (dict "root" . "component" "gateway" "suffix" "authentication") }}
data:
  config.yaml: {{ include "kubegate.authenticationConfig" . | toJson }}
{{- end }}
