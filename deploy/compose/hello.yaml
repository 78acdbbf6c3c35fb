apiVersion: gitjob.cattle.io/v1
kind: GitJob
metadata: { name: hello, namespace: ci }
spec:
  git:
    repo: https://github.com/kubernetes/sample-controller
  syncInterval: 300
  jobSpec:
    backoffLimit: 0
    template:
      spec:
        restartPolicy: Never
        containers:
          - name: main
            image: alpine:3.22
            workingDir: /workspace/source
            command: [ls, -l]
