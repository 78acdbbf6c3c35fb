# A small application as `helm template` would print it, for trying apply sets on the demo.
apiVersion: v1
kind: Namespace
metadata:
  name: blog
---
# It runs before the rest is written, whenever anything in this file has changed. With the tag "crash", it fails.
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
      containers:
        - name: migrate
          image: registry.example/blog/migrate:1
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: blog
data:
  TITLE: Notes from the shop
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: blog
spec:
  replicas: 2
  progressDeadlineSeconds: 30
  selector:
    matchLabels:
      app: blog
  template:
    metadata:
      labels:
        app: blog
    spec:
      containers:
        - name: blog
          image: registry.example/blog/web:1
          envFrom:
            - configMapRef:
                name: blog
---
apiVersion: v1
kind: Service
metadata:
  name: blog
spec:
  selector:
    app: blog
  ports:
    - port: 80
