# Needs a Secret called `wight`, with api-keys, store-password and broker-password: see docs/operating.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: wight

labels:
  - pairs: {app.kubernetes.io/part-of: wight}
    includeTemplates: true

resources:
  - namespace.yaml
  - api.yaml
  - gateway.yaml
  - workers.yaml
  - store.yaml
  - broker.yaml
  - network.yaml

images:
  - {name: wight, newName: registry.example.org/wight, newTag: 2.0.0}
  - {name: valkey, newName: valkey/valkey, newTag: 9.1-alpine}

# The map's name carries a hash of its content, so a changed setting rolls the pods.
configMapGenerator:
  - name: wight
    literals:
      - WIGHT_TRUSTED_PROXIES=1
      - WIGHT_METRICS_PORT=9860
      # Such as s3://bucket/prefix, with its AWS_* variables in the Secret `wight-archive`. Empty, nothing is archived.
      - WIGHT_ARCHIVE_URL=

patches:
  - path: patches/worker.yaml
    target: {kind: Deployment, name: wight-worker-.*}
  - path: patches/wight.yaml
    target: {kind: Deployment, name: wight-(api|worker-.*)}
  - path: patches/valkey.yaml
    target: {kind: Deployment|StatefulSet, name: wight-(store|broker)}
  - path: patches/unprivileged.yaml
    target: {kind: Deployment|StatefulSet}
