{{/* gateway.kinds as a JSON list of plural[.version][.group], split and lower-cased as --resources does it. */}}
{{- define "kubegate.kinds" -}}
{{ join "," .Values.gateway.kinds | lower | nospace | splitList "," | compact | toJson }}
{{- end }}

{{/*
The cluster's API groups that an entry such as *.toolkit.fluxcd.io matches, as a JSON list. Takes root and entry.
RBAC has no wildcard for part of a group's name, so each must be named.
*/}}
{{- define "kubegate.groupsBelow" -}}
{{- $groups := list -}}
{{- range .root.Capabilities.APIVersions -}}
  {{- $group := splitList "/" . | first -}}
  {{- if and (ne $group "v1") (hasSuffix (trimPrefix "*" $.entry) (print "." $group)) }}{{ $groups = append $groups $group }}{{ end -}}
{{- end -}}
{{ $groups | uniq | sortAlpha | toJson }}
{{- end }}

{{/* gateway.authenticationConfig as text. */}}
{{- define "kubegate.authenticationConfig" -}}
{{- $config := .Values.gateway.authenticationConfig -}}
{{- if kindIs "string" $config }}{{ $config }}{{ else }}{{ toYaml $config }}{{ end -}}
{{- end }}

{{/* The rules to impersonate what the authentication config maps, and no more, as a YAML list. */}}
{{- define "kubegate.impersonationRules" -}}
{{- $config := include "kubegate.authenticationConfig" . | fromYaml -}}
{{- if not $config.jwt }}{{ fail (printf "gateway.authenticationConfig has no jwt list. %s" ($config.Error | default "")) }}{{ end -}}
{{- $mapsGroups := false -}}
{{- $others := list -}}
{{- range $config.jwt -}}
  {{- if (.claimMappings).groups }}{{ $mapsGroups = true }}{{ end -}}
  {{- if (.claimMappings).uid }}{{ $others = append $others "uids" }}{{ end -}}
  {{- range (.claimMappings).extra }}{{ $others = append $others (print "userextras/" .key) }}{{ end -}}
{{- end -}}
{{- $named := .Values.gateway.impersonate -}}
{{- range $mapsGroups | ternary (list "users" "groups") (list "users") }}
- apiGroups: [""]
  resources: [{{ . }}]
  verbs: [impersonate]
  {{- with get $named . }}
  resourceNames: {{ toJson . }}
  {{- else }}
    {{- if not $named.allowAnyone }}
      {{- fail (printf "Name the %s that may sign in, in gateway.impersonate.%s. An empty list lets the gateway act as anyone, which makes it a cluster admin: to accept that, set gateway.impersonate.allowAnyone." . .) }}
    {{- end }}
  {{- end }}
{{- end }}
{{- with $others }}
- { apiGroups: [authentication.k8s.io], resources: {{ uniq . | toJson }}, verbs: [impersonate] }
{{- end }}
{{- end }}
