{{- with .Values.gateway.healthRules -}}
apiVersion: v1
kind: ConfigMap
{{ include "kubegate.metadata" (dict "root" $ "component" "gateway" "suffix" "health") }}
data:
  rules.yaml: {{ toYaml . | toJson }}
{{- end }}
