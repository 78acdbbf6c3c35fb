{{/* The name under which an entry of --clusters is served. */}}
{{- define "kubegate.clusterName" -}}
{{ splitList "=" . | first | trim }}
{{- end }}

{{/* Fails for gateway.shards that could not be routed, or joined into one graph. */}}
{{- define "kubegate.checkShards" -}}
{{- $gateway := .Values.gateway -}}
{{- range list "clusters" "context" "subgraph" -}}
  {{- if and $gateway.shards (get $gateway .) }}{{ fail (printf "With gateway.shards, set %s in each shard, and not as gateway.%s." . .) }}{{ end -}}
{{- end -}}
{{- $taken := list -}}
{{- range $gateway.shards -}}
  {{- $name := include "kubegate.suffixed" (dict "root" $ "suffix" (print "shard-" .name)) -}}
  {{- if gt (len $name) 63 }}{{ fail (printf "The Service %s would have more than 63 characters. Shorten the shard's name." $name) }}{{ end -}}
  {{- $claims := list (print "the name " .name) -}}
  {{- with .subgraph }}{{ $claims = append $claims (print "the subgraph prefix " (lower .)) }}{{ end -}}
  {{- range .clusters -}}
    {{- $cluster := include "kubegate.clusterName" . -}}
    {{- if or (eq . "all") (contains "," .) (not (regexMatch `^\w[\w.-]*$` $cluster)) -}}
      {{- fail (printf "No path can be routed for %q. A shard names each of its clusters with letters, digits, dots and dashes: use name=context." .) -}}
    {{- end -}}
    {{- $claims = append $claims (print "the cluster " $cluster) -}}
  {{- end -}}
  {{- range $claims -}}
    {{- if has . $taken }}{{ fail (printf "gateway.shards has %s twice." .) }}{{ end -}}
    {{- $taken = append $taken . -}}
  {{- end -}}
{{- end -}}
{{- end }}
