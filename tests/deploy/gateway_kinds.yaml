# Stand-ins for two definitions of the Gateway API's standard channel, with only the fields that the base uses.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: gateways.gateway.networking.k8s.io
  annotations: {api-approved.kubernetes.io: "unapproved, a stand-in for tests"}
spec:
  group: gateway.networking.k8s.io
  scope: Namespaced
  names: {kind: Gateway, plural: gateways}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [gatewayClassName, listeners]
              properties:
                gatewayClassName: &text {type: string}
                listeners:
                  type: array
                  items:
                    type: object
                    required: [name, port, protocol]
                    properties:
                      name: *text
                      hostname: *text
                      port: {type: integer}
                      protocol: {type: string, enum: [HTTP, HTTPS]}
                      tls:
                        type: object
                        properties:
                          mode: {type: string, enum: [Terminate, Passthrough]}
                          certificateRefs: {type: array, items: {type: object, properties: {name: *text}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: httproutes.gateway.networking.k8s.io
  annotations: {api-approved.kubernetes.io: "unapproved, a stand-in for tests"}
spec:
  group: gateway.networking.k8s.io
  scope: Namespaced
  names: {kind: HTTPRoute, plural: httproutes}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                parentRefs:
                  type: array
                  items: {type: object, required: [name], properties: {name: &text {type: string}, sectionName: *text}}
                rules:
                  type: array
                  items:
                    type: object
                    properties:
                      matches:
                        type: array
                        items:
                          type: object
                          properties:
                            path:
                              type: object
                              properties: {type: {type: string, enum: [Exact, PathPrefix]}, value: *text}
                      backendRefs:
                        type: array
                        items: {type: object, required: [name, port], properties: {name: *text, port: {type: integer}}}
                      timeouts:
                        type: object
                        properties: {request: {type: string, pattern: "^([0-9]{1,5}(h|m|s|ms)){1,4}$"}}
                      filters:
                        type: array
                        items:
                          type: object
                          required: [type]
                          properties:
                            type: {type: string, enum: [RequestHeaderModifier, ResponseHeaderModifier, RequestRedirect]}
                            requestHeaderModifier: &modifier
                              type: object
                              properties:
                                remove: {type: array, items: *text}
                                set: {type: array, items: {type: object, properties: {name: *text, value: *text}}}
                            responseHeaderModifier: *modifier
                            requestRedirect:
                              type: object
                              properties:
                                scheme: {type: string, enum: [http, https]}
                                statusCode: {type: integer, enum: [301, 302]}
