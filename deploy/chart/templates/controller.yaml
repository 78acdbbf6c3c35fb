{{- if .Values.controller.enabled -}}
{{- $args := list "controller" "--health-port=4000" (print "--lease-namespace=" .Release.Namespace) -}}
{{- with .Values.controller.namespace }}{{ $args = append $args (print "--namespace=" .) }}{{ end -}}
{{- /* In memory, because a poll keeps its SSH key there. */ -}}
{{- $volume := dict "name" "tmp" "emptyDir" (dict "medium" "Memory" "sizeLimit" "64Mi") -}}
{{ include "kubegate.deployment" (dict "root" . "component" "controller" "scheme" "HTTP" "args" $args "volume" $volume "mountPath" "/tmp") }}
{{- end }}
