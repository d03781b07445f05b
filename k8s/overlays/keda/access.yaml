apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata: {name: wight-broker}
spec:
  secretTargetRef:
    - {parameter: password, name: wight, key: broker-password}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: wight-broker-from-keda}
spec:
  podSelector: {matchLabels: {app.kubernetes.io/name: wight-broker}}
  policyTypes: [Ingress]
  ingress:
    - from: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: keda}}}]
      ports: [{port: 6379}]
