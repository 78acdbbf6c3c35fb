{{- define "kubegate.controllerRules" -}}
- { apiGroups: [gitjob.cattle.io], resources: [gitjobs], verbs: [get, list, watch, patch] }
- { apiGroups: [gitjob.cattle.io], resources: [gitjobs/status], verbs: [patch] }
- { apiGroups: [batch], resources: [jobs], verbs: [get, list, watch, create, patch, delete] }
- { apiGroups: [""], resources: [pods], verbs: [list, watch] }
- { apiGroups: [""], resources: [secrets], verbs: [get] }
{{- end }}

{{- define "kubegate.leaseRules" -}}
- { apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create] }
- { apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [kubegate-controller], verbs: [get, update] }
{{- end }}

{{- if .Values.controller.enabled -}}
{{- $rules := include "kubegate.controllerRules" . | fromYamlArray -}}
{{- $leaseRules := include "kubegate.leaseRules" . | fromYamlArray -}}
{{- $only := .Values.controller.namespace -}}
{{ include "kubegate.grant" (dict "root" . "component" "controller" "name" "controller" "rules" $rules "namespace" $only) }}
---
{{ include "kubegate.grant" (dict "root" . "component" "controller" "name" "lease" "rules" $leaseRules "namespace" .Release.Namespace) }}
{{- end }}
