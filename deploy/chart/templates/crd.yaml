{{- if .Values.crd.enabled -}}
{{- $crd := .Files.Get "generated/gitjob-crd.json" | fromJson -}}
{{- $_ := set $crd.metadata "annotations" (dict "helm.sh/resource-policy" "keep") -}}
{{ toYaml $crd }}
{{- end }}
