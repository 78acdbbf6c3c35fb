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
    - path: /metrics
      interval: {{ .Values.serviceMonitor.interval }}
      {{- if .Values.gateway.metricsPort }}
      port: metrics
      scheme: http
      # Prometheus would name the job after the metrics Service. This keeps the name that alerts already use.
      relabelings:
        - { action: replace, targetLabel: job, replacement: {{ include "kubegate.name" . }} }
      {{- else }}
      port: {{ $scheme }}
      scheme: {{ $scheme }}
      {{- with .Values.serviceMonitor.tlsConfig }}
      tlsConfig: {{ toJson . }}
      {{- end }}
      {{- end }}
{{- end }}
