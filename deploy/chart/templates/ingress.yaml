{{- if .Values.ingress.enabled -}}
{{- $host := required "Set ingress.host." .Values.ingress.host -}}
apiVersion: networking.k8s.io/v1
kind: Ingress
{{ include "kubegate.metadata" (dict "root" . "component" "gateway") }}
  annotations: {{ toJson .Values.ingress.annotations }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with .Values.ingress.tlsSecretName }}
  tls:
    - hosts: [{{ quote $host }}]
      secretName: {{ quote . }}
  {{- end }}
  rules:
    - host: {{ quote $host }}
      http:
        paths:
          {{- if and .Values.controller.enabled .Values.controller.webhook.secretName }}
          - path: /hooks
            pathType: Exact
            backend:
              service:
                name: {{ include "kubegate.suffixed" (dict "root" . "suffix" "webhook") }}
                port: { number: 80 }
          {{- end }}
          - path: /
            pathType: Prefix
            backend:
              service:
                name: {{ include "kubegate.name" . }}
                port: { number: {{ .Values.service.port }} }
{{- end }}
