# A one-node cluster on which GitJobs run in real containers. docs/install.md says how to use it.
name: kubegate

x-kubegate: &kubegate
  build: { context: ., target: runtime }
  environment:
    KUBECONFIG: /kubeconfig/config
  volumes: [kubeconfig:/kubeconfig:ro]
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  stop_grace_period: 20s
  restart: on-failure

x-k3s-image: &k3s-image rancher/k3s:v1.34.3-k3s1

services:
  k3s:
    image: *k3s-image
    command: [server, --tls-san=k3s, --resolv-conf=/etc/pods-resolv.conf, "--disable=traefik,servicelb,metrics-server"]
    configs: [{ source: resolv-conf, target: /etc/pods-resolv.conf }]
    # The Node's name, which would otherwise change with the container.
    hostname: k3s
    privileged: true
    tmpfs: [/run, /var/run]
    volumes:
      - k3s-data:/var/lib/rancher/k3s
      # Holds the Node's password too. Without it, a new container cannot join its own cluster.
      - k3s-config:/etc/rancher
    healthcheck:
      test: [CMD, kubectl, get, --raw=/readyz]
      interval: 5s
      start_period: 3m

  # k3s's kubeconfig is for root alone and names 127.0.0.1. This hands on a copy that the other containers can use.
  setup:
    image: *k3s-image
    depends_on:
      k3s: { condition: service_healthy }
    environment:
      KUBECONFIG: /kubeconfig/config
    volumes:
      - k3s-config:/k3s-config:ro
      - kubeconfig:/kubeconfig
      - ./deploy/compose:/manifests:ro
    entrypoint: [/bin/sh, -ec]
    command:
      - |
        cp /k3s-config/k3s/k3s.yaml /kubeconfig/config
        kubectl config set-cluster default --server=https://k3s:6443
        chmod 644 /kubeconfig/config
        kubectl apply -f /manifests/developer.yaml

  controller:
    <<: *kubegate
    command: [controller, --install-crd, --health-port=4000]
    tmpfs: [/tmp]
    depends_on:
      setup: { condition: service_completed_successfully }
    healthcheck: &ready
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4000/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
      interval: 5s
      start_period: 1m

  gateway:
    <<: *kubegate
    command: [serve, --auth=token]
    ports: ["127.0.0.1:${KUBEGATE_PORT:-4000}:4000"]
    depends_on:
      controller: { condition: service_healthy }
    healthcheck: *ready

  # docker compose run --build --rm tests. They start control planes of their own.
  tests:
    profiles: [tests]
    build: { context: ., target: tests }
    shm_size: 1gb
    volumes: [test-cache:/root/.cache]

configs:
  # Where pods look up outside names. Docker's own resolver is on the container's loopback, which pods cannot reach, so
  # k3s would fall back to 8.8.8.8. On a network that blocks that, set KUBEGATE_DNS to your own name server's address.
  resolv-conf:
    content: |
      nameserver ${KUBEGATE_DNS:-8.8.8.8}

volumes:
  k3s-data:
  k3s-config:
  kubeconfig:
  test-cache:
