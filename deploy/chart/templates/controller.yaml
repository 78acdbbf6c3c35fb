{{- if .Values.controller.enabled -}}
{{- $controller := dict "root" . "component" "controller" "scheme" "HTTP" "values" .Values.controller -}}
{{- $args := list "controller" "--health-port=4000" (print "--lease-namespace=" .Release.Namespace) -}}
{{- /* In memory, because a poll keeps its SSH key there. It also takes the history in which a short hash is looked up. */ -}}
{{- $volumes := dict "/tmp" (dict "name" "tmp" "emptyDir" (dict "medium" "Memory" "sizeLimit" "256Mi")) -}}
{{- with .Values.controller -}}
  {{- with .namespace }}{{ $args = append $args (print "--namespace=" .) }}{{ end -}}
  {{- $args = append $args (print "--strict-host-keys=" (ne .strictHostKeys false)) -}}
  {{- /* A number from a values file is a float, which would print as 1.00065e+09. */ -}}
  {{- with .clone.user }}{{ $args = append $args (print "--clone-user=" (kindIs "string" . | ternary . (int64 .))) }}{{ end -}}
  {{- with .clone.resources }}{{ $args = append $args (print "--clone-resources=" (toJson .)) }}{{ end -}}
  {{- with .webhook.secretName -}}
    {{- $args = concat $args (list "--webhook-port=4001" "--webhook-secret-file=/webhook/secret") -}}
    {{- $_ := set $volumes "/webhook" (dict "name" "webhook" "secret" (dict "secretName" .)) -}}
    {{- $_ = set $controller "ports" (dict "webhook" 4001) -}}
  {{- end -}}
{{- end -}}
{{- $_ := set $controller "args" $args -}}
{{- $_ = set $controller "volumes" $volumes -}}
{{ include "kubegate.serviceAccount" $controller }}
---
{{ include "kubegate.deployment" $controller }}
{{- if $controller.ports }}
---
apiVersion: v1
kind: Service
{{ include "kubegate.metadata" (dict "root" . "component" "controller" "suffix" "webhook") }}
spec:
  selector: {{- include "kubegate.selector" $controller | nindent 4 }}
  ports:
    - { name: http, appProtocol: http, port: 80, targetPort: webhook }
{{- end }}
{{- end }}
