FROM node:26-slim AS base
# git and ssh are the controller's. To add a kubeconfig's exec plugin, see docs/kubeconfig.md.
# tini reaps the helpers that a timed-out git leaves behind.
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates git openssh-client tini \
  && rm -rf /var/lib/apt/lists/*
WORKDIR /app

FROM base AS dependencies
COPY package.json package-lock.json ./
RUN npm ci --omit=dev --ignore-scripts --no-audit --no-fund

FROM base AS build
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build

FROM build AS tests
# The tests would install these themselves, but anew in each container.
RUN apt-get update \
  && apt-get install -y --no-install-recommends busybox chromium curl jq openssh-server openssl python3-pip \
  && rm -rf /var/lib/apt/lists/*
COPY --from=mambaorg/micromamba:2 /bin/micromamba /usr/local/bin/
ENTRYPOINT ["tini", "--"]
CMD ["npm", "test"]

FROM base AS runtime
COPY --from=dependencies /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY package.json schema.graphql LICENSE ./
COPY deploy/demo deploy/demo
# Beyond loopback, the gateway is in token mode.
ENV NODE_ENV=production KUBEGATE_HOST=0.0.0.0
# Of the container's memory limit. Node.js by itself takes half of it, and never more than 4 GiB.
ENV NODE_OPTIONS=--max-old-space-size-percentage=75
# The image's own "node" user: Kubernetes can check only a number, and ssh needs the passwd entry.
USER 1000:1000
EXPOSE 4000
ENTRYPOINT ["tini", "--", "node", "/app/dist/cli/main.js"]
CMD ["serve"]
