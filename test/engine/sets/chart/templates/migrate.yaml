{{- if .Values.migrate }}
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {{ toJson .Values.nodeSelector }}
      containers:
        - name: main
          image: {{ .Values.image }}
          command: [sh, -c, {{ quote .Values.migrate }}]
{{- end }}
