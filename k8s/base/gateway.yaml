# Needs the Gateway API, 1.2 or later, and a controller for it. Put in its class, and your host name in both listeners.
#
# The API has no setting for the size of a body. wight enforces its own limits, but a controller that has a lower one
# needs 8 MB for imports. WIGHT_TRUSTED_PROXIES=1 counts on the gateway to add the caller to X-Forwarded-For.
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: wight}
spec:
  gatewayClassName: eg
  listeners:
    - name: https
      hostname: wight.example.org
      port: 443
      protocol: HTTPS
      tls: {mode: Terminate, certificateRefs: [{name: wight-tls}]}
    - {name: http, hostname: wight.example.org, port: 80, protocol: HTTP}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: wight}
spec:
  parentRefs: [{name: wight, sectionName: https}]
  rules:
    # All but /metrics and the probes.
    - matches:
        - path: {type: PathPrefix, value: /v1}
        - path: {type: PathPrefix, value: /web}
        - path: {type: PathPrefix, value: /docs}
        - path: {type: Exact, value: /openapi.json}
        - path: {type: Exact, value: /}
      backendRefs: [{name: wight-api, port: 80}]
      # For the whole answer. Envoy's own 15 seconds would cut off long polls and streams of the feed.
      timeouts: {request: 10m}
      filters:
        - type: RequestHeaderModifier
          requestHeaderModifier: {remove: [X-Forwarded-Host]}  # the caller's own, which a gateway passes on
        - type: ResponseHeaderModifier
          responseHeaderModifier: {set: [{name: Strict-Transport-Security, value: max-age=31536000}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: wight-to-https}
spec:
  parentRefs: [{name: wight, sectionName: http}]
  rules:
    - filters:
        - type: RequestRedirect
          requestRedirect: {scheme: https, statusCode: 301}
