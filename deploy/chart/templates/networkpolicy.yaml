{{/* Takes root, component, peers (by the name of the port that they may reach) and egress. */}}
{{- define "kubegate.networkPolicy" -}}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
{{ include "kubegate.metadata" . }}
spec:
  podSelector:
    matchLabels: {{- include "kubegate.selector" . | nindent 6 }}
  policyTypes: [Ingress{{ if .egress }}, Egress{{ end }}]
  {{- with .peers }}
  ingress:
    {{- range $port, $peers := . }}
    - ports: [{ protocol: TCP, port: {{ $port }} }]
      {{- with $peers }}
      from: {{ toJson . }}
      {{- end }}
    {{- end }}
  {{- end }}
  {{- with .egress }}
  egress: {{ toJson . }}
  {{- end }}
{{- end }}

{{- if .Values.networkPolicy.enabled -}}
{{- $policy := .Values.networkPolicy -}}
{{- $peers := dict "http" $policy.apiFrom -}}
{{- if .Values.gateway.metricsPort }}{{ $_ := set $peers "metrics" $policy.metricsFrom }}{{ end -}}
{{ include "kubegate.networkPolicy" (dict "root" . "component" "gateway" "peers" $peers "egress" $policy.gatewayEgress) }}
{{- if .Values.controller.enabled }}
{{- $peers = dict }}
{{- if .Values.controller.webhook.secretName }}{{ $_ := set $peers "webhook" $policy.webhookFrom }}{{ end }}
---
{{ include "kubegate.networkPolicy" (dict "root" . "component" "controller" "peers" $peers "egress" $policy.controllerEgress) }}
{{- end }}
{{- end }}
