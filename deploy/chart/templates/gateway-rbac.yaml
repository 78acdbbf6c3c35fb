{{- $rules := list -}}
{{- range concat (.Files.Get "generated/watched.json" | fromJsonArray) (include "kubegate.kinds" . | fromJsonArray) -}}
  {{- $plural := splitList "." . | first -}}
  {{- $group := splitList "." . | rest | join "." -}}
  {{- if ne $plural "*" }}{{ $group = regexReplaceAll `^v\d+((alpha|beta)\d+)?(\.|$)` $group "" }}{{ end -}}
  {{- if or $group (not (has $plural (list "all" "secrets" "*"))) -}}
    {{- $groups := list $group -}}
    {{- if eq $plural "*" -}}
      {{- $groups = concat $groups (include "kubegate.groupsBelow" (dict "root" $ "entry" .) | fromJsonArray) | uniq -}}
    {{- end -}}
    {{- $rules = append $rules (dict "apiGroups" $groups "resources" (list $plural) "verbs" (list "get" "list" "watch")) -}}
  {{- end -}}
{{- end -}}

{{- /* A verdict on a Deployment finds its pods through its ReplicaSets, so that the caller needs no right to them. */ -}}
{{- $rules = append $rules (dict "apiGroups" (list "apps") "resources" (list "replicasets") "verbs" (list "get")) -}}

{{- if .Values.gateway.watchRbac -}}
  {{- $resources := list "roles" "rolebindings" "clusterroles" "clusterrolebindings" -}}
  {{- $rules = append $rules (dict "apiGroups" (list "rbac.authorization.k8s.io") "resources" $resources "verbs" (list "list" "watch")) -}}
{{- end -}}

{{- if .Values.gateway.authenticationConfig -}}
  {{- $rules = concat $rules (include "kubegate.impersonationRules" . | fromYamlArray) -}}
{{- else if or .Values.gateway.impersonate.users .Values.gateway.impersonate.groups -}}
  {{- fail "gateway.impersonate narrows a right that only gateway.authenticationConfig grants. Set both or neither." -}}
{{- end -}}
{{ include "kubegate.grant" (dict "root" . "component" "gateway" "name" "gateway" "rules" (uniq $rules)) }}
