# `kubectl apply -k k8s` deploys the base. It lies in a folder of its own so that overlays can build on it.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [base]
