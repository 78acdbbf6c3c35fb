apiVersion: v2
name: kubegate
description: A GraphQL and REST gateway over Kubernetes
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.21.0-0"
