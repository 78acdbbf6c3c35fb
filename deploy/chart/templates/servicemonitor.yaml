{{- if .Values.serviceMonitor.enabled -}}
{{- $gateway := dict "root" . "component" "gateway" -}}
{{- $scheme := empty .Values.gateway.tlsSecretName | ternary "http" "https" -}}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
{{ include "kubegate.metadata" $gateway }}
    {{- with .Values.serviceMonitor.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  selector:
    matchLabels: {{- include "kubegate.selector" $gateway | nindent 6 }}
  endpoints:
    - port: {{ $scheme }}
      scheme: {{ $scheme }}
      path: /metrics
      interval: {{ .Values.serviceMonitor.interval }}
      {{- with .Values.serviceMonitor.tlsConfig }}
      tlsConfig: {{ toJson . }}
      {{- end }}
{{- end }}
