# Nothing is allowed but what is listed. Label the namespaces of the gateway's controller and of Prometheus:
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
    - from: [{podSelector: {matchLabels: {gateway.networking.k8s.io/gateway-name: wight}}}]
      ports: [{port: 1860}]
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
---
# Some controllers run the proxy in this namespace, and give it the Gateway's labels, which the first policy selects.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: wight-gateway}
spec:
  podSelector: {matchLabels: {gateway.networking.k8s.io/gateway-name: wight}}
  policyTypes: [Ingress, Egress]
  ingress: [{}]
  egress: [{}]
---
# Webhooks go to public addresses. The workers check that too. Add any network of WIGHT_WEBHOOK_ALLOW here.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: wight-webhooks}
spec:
  podSelector: {matchLabels: {app.kubernetes.io/name: wight-worker-webhooks}}
  policyTypes: [Egress]
  egress:
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 127.0.0.0/8, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock: {cidr: "2000::/3"}
