image: web:1
greeting: hello
nodeSelector: {}
# What the containers run, on a real node.
serve: exec sleep 3600
migrate: "true"
# Adds a ConfigMap that a later version drops.
legacy: false
