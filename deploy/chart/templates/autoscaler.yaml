{{- if .Values.gateway.autoscaling.enabled -}}
{{- $autoscaling := .Values.gateway.autoscaling -}}
{{- if not ((.Values.gateway.resources).requests).cpu }}{{ fail "gateway.autoscaling needs gateway.resources.requests.cpu." }}{{ end -}}
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
{{ include "kubegate.metadata" (dict "root" . "component" "gateway") }}
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: {{ include "kubegate.name" . }} }
  minReplicas: {{ $autoscaling.minReplicas }}
  maxReplicas: {{ $autoscaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: {{ $autoscaling.targetCPUUtilizationPercentage }}
{{- end }}
