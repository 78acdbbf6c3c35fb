{{- /* Each entry is plural[.version][.group], as --resources takes it. */ -}}
{{- $entries := concat (.Files.Get "generated/watched.json" | fromJsonArray) .Values.gateway.kinds -}}
{{- $rules := list -}}
{{- range join "," $entries | lower | nospace | splitList "," | compact -}}
  {{- $plural := splitList "." . | first -}}
  {{- $group := splitList "." . | rest | join "." -}}
  {{- if ne $plural "*" }}{{ $group = regexReplaceAll `^v\d+((alpha|beta)\d+)?(\.|$)` $group "" }}{{ end -}}
  {{- if or $group (not (has $plural (list "all" "secrets" "*"))) -}}
    {{- $rules = append $rules (dict "apiGroups" (list $group) "resources" (list $plural) "verbs" (list "get" "list" "watch")) -}}
  {{- end -}}
{{- end -}}
{{ include "kubegate.grant" (dict "root" . "component" "gateway" "name" "gateway" "rules" (uniq $rules)) }}
