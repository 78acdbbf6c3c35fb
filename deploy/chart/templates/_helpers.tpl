{{- define "kubegate.name" -}}
{{- ternary .Release.Name (printf "%s-kubegate" .Release.Name) (contains "kubegate" .Release.Name) | trunc 52 | trimSuffix "-" -}}
{{- end }}

{{/* The name of one of the release's other objects. Takes root and suffix. */}}
{{- define "kubegate.suffixed" -}}
{{ include "kubegate.name" .root }}-{{ .suffix }}
{{- end }}

{{/* The rest take a dict of root (the chart's context) and component ("gateway" or "controller"), and for a shard, shard. */}}

{{- define "kubegate.componentName" -}}
{{ include "kubegate.name" .root }}{{ if ne .component "gateway" }}-{{ .component }}{{ end }}
{{- end }}

{{- define "kubegate.selector" -}}
app.kubernetes.io/name: kubegate
app.kubernetes.io/instance: {{ .root.Release.Name | quote }}
app.kubernetes.io/component: {{ .component }}
{{- with .shard }}
kubegate.dev/shard: {{ quote . }}
{{- end }}
{{- end }}

{{- define "kubegate.labels" -}}
{{ include "kubegate.selector" . }}
app.kubernetes.io/version: {{ .root.Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .root.Release.Service }}
{{- end }}

{{/* With a suffix, it names one of the component's other objects. */}}
{{- define "kubegate.objectName" -}}
{{ include (empty .suffix | ternary "kubegate.componentName" "kubegate.suffixed") . }}
{{- end }}

{{/* Ends within the labels, so that more can follow. */}}
{{- define "kubegate.metadata" -}}
metadata:
  name: {{ include "kubegate.objectName" . }}
  namespace: {{ .root.Release.Namespace | quote }}
  labels: {{- include "kubegate.labels" . | nindent 4 }}
{{- end }}

{{/* Gives the component's ServiceAccount some rules. Also takes rules, name, and for a Role, namespace. */}}
{{- define "kubegate.grant" -}}
{{- $kind := empty .namespace | ternary "ClusterRole" "Role" -}}
{{- /* Releases of one name in two namespaces must not share a role. */ -}}
{{- $name := printf "%s:%s:%s" (include "kubegate.name" .root) .root.Release.Namespace .name -}}
{{- $metadata := dict "name" $name "labels" (include "kubegate.labels" . | fromYaml) -}}
{{- with .namespace }}{{ $_ := set $metadata "namespace" . }}{{ end -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata: {{- toYaml $metadata | nindent 2 }}
rules: {{- toYaml .rules | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata: {{- toYaml $metadata | nindent 2 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ $name }}
subjects:
  - kind: ServiceAccount
    name: {{ include "kubegate.componentName" . }}
    namespace: {{ .root.Release.Namespace | quote }}
{{- end }}
