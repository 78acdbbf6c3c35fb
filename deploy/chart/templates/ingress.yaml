{{- if .Values.ingress.enabled -}}
{{- $host := required "Set ingress.host." .Values.ingress.host -}}
{{- if not (or .Values.ingress.tlsSecretName .Values.ingress.allowNoTls) -}}
  {{- fail "Set ingress.tlsSecretName, or callers' tokens travel in clear. If the certificate is set elsewhere, set ingress.allowNoTls." -}}
{{- end -}}

{{- /* Most controllers give up on a wait after a minute or less. A class can have any name, so each controller's annotation is set, and the others ignore it. */ -}}
{{- $annotations := dict -}}
{{- with int .Values.ingress.timeoutSeconds -}}
  {{- $seconds := toString . -}}
  {{- range list "nginx.ingress.kubernetes.io/proxy-read-timeout" "appgw.ingress.kubernetes.io/request-timeout" -}}
    {{- $_ := set $annotations . $seconds -}}
  {{- end -}}
  {{- range list "nginx.org/proxy-read-timeout" "haproxy.org/timeout-server" "haproxy-ingress.github.io/timeout-server" "haproxy.router.openshift.io/timeout" "projectcontour.io/response-timeout" -}}
    {{- $_ := set $annotations . (print $seconds "s") -}}
  {{- end -}}
{{- end -}}
{{- range $name, $value := .Values.ingress.annotations }}{{ $_ := set $annotations $name $value }}{{ end -}}
apiVersion: networking.k8s.io/v1
kind: Ingress
{{ include "kubegate.metadata" (dict "root" . "component" "gateway") }}
  annotations: {{ toJson $annotations }}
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
          {{- range $shard := .Values.gateway.shards }}
          {{- range .clusters }}
          - path: /clusters/{{ include "kubegate.clusterName" . }}
            pathType: Prefix
            backend:
              service:
                name: {{ include "kubegate.suffixed" (dict "root" $ "suffix" (print "shard-" $shard.name)) }}
                port: { number: {{ $.Values.service.port }} }
          {{- end }}
          {{- end }}
          - path: /
            pathType: Prefix
            backend:
              service:
                name: {{ include "kubegate.name" . }}
                port: { number: {{ .Values.service.port }} }
{{- end }}
