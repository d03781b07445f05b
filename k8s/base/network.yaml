# Nothing is allowed but what is listed. Label the namespaces of the ingress controller and of Prometheus:
#   kubectl label namespace NAME wight-access=true
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: wight-deny-by-default}
spec:
  podSelector: {matchLabels: {app.kubernetes.io/part-of: wight}}
  policyTypes: [Ingress, Egress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: wight-api-and-workers}
spec:
  podSelector:
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: In, values: [api, worker]}
  policyTypes: [Ingress, Egress]
  ingress:
    - from: [{namespaceSelector: {matchLabels: {wight-access: "true"}}}]
      ports: [{port: 1860}, {port: 9860}]
  egress:
    - to: [{podSelector: {matchLabels: {app.kubernetes.io/component: valkey}}}]
      ports: [{port: 6379}]
    # S3, for the archive. Narrow it to your provider's addresses.
    - ports: [{port: 443}]
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: wight-valkey}
spec:
  podSelector: {matchLabels: {app.kubernetes.io/component: valkey}}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchExpressions:
              - {key: app.kubernetes.io/component, operator: In, values: [api, worker]}
      ports: [{port: 6379}]
