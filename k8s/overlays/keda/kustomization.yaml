# The base, with each kind of worker scaled by the length of its queue. KEDA must be installed, in the namespace keda.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: wight
resources:
  - ../../base
  - access.yaml
  - scalers.yaml
