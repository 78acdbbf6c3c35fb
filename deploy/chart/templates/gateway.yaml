{{- if and (ne .Values.service.type "ClusterIP") (not .Values.gateway.tlsSecretName) (not .Values.service.allowNoTls) -}}
  {{- fail (printf "A %s Service needs gateway.tlsSecretName, or callers' tokens travel in clear. If a load balancer ends TLS, set service.allowNoTls." .Values.service.type) -}}
{{- end -}}
{{- include "kubegate.checkShards" . -}}
{{- $scheme := empty .Values.gateway.tlsSecretName | ternary "HTTP" "HTTPS" -}}
{{- $gateway := dict "root" . "component" "gateway" "scheme" $scheme "values" .Values.gateway -}}
{{- $front := set (omit $gateway "values") "type" .Values.service.type -}}
{{ include "kubegate.serviceAccount" $gateway }}
{{- range $index, $own := .Values.gateway.shards }}
  {{- $values := mergeOverwrite (deepCopy $.Values.gateway) $own }}
  {{- $shard := dict "root" $ "component" "gateway" "scheme" $scheme "values" $values "type" "ClusterIP" }}
  {{- $_ := set $shard "shard" .name }}
  {{- $_ = set $shard "suffix" (print "shard-" .name) }}
  {{- /* A request that names no cluster goes to the first shard. */}}
  {{- if eq $index 0 }}{{ $_ = set $front "shard" .name }}{{ end }}
---
{{ include "kubegate.gateway" $shard }}
---
{{ include "kubegate.gatewayService" $shard }}
{{- else }}
---
{{ include "kubegate.gateway" $gateway }}
{{- end }}
---
{{ include "kubegate.gatewayService" $front }}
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
