apiVersion: v2
name: kubegate
description: A GraphQL and REST gateway over Kubernetes
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.21.0-0"
