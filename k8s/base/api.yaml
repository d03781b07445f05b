apiVersion: apps/v1
kind: Deployment
metadata: {name: wight-api}
spec:
  strategy: {rollingUpdate: {maxUnavailable: 0}}
  selector: {matchLabels: {app.kubernetes.io/name: wight-api}}
  template:
    metadata:
      labels: {app.kubernetes.io/name: wight-api, app.kubernetes.io/component: api}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "1860"}
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {app.kubernetes.io/name: wight-api}}
      containers:
        - name: main
          args: [api, --port, "1860"]
          ports:
            - {name: http, containerPort: 1860}
          env:
            - name: WIGHT_API_KEYS
              valueFrom: {secretKeyRef: {name: wight, key: api-keys}}
          resources:
            requests: {cpu: "1", memory: 512Mi}
            limits: {memory: 1Gi}
          startupProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 2, failureThreshold: 60}
          livenessProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 20, timeoutSeconds: 10}
          readinessProbe: {httpGet: {path: /readyz, port: http}, periodSeconds: 5, timeoutSeconds: 5}
          # The gateway hears that a pod is going a moment after the pod does.
          lifecycle: {preStop: {exec: {command: [sleep, "5"]}}}
---
apiVersion: v1
kind: Service
metadata: {name: wight-api}
spec:
  selector: {app.kubernetes.io/name: wight-api}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: wight-api}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: wight-api}
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource: {name: cpu, target: {type: Utilization, averageUtilization: 60}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: wight-api}
spec:
  maxUnavailable: 1
  selector: {matchLabels: {app.kubernetes.io/name: wight-api}}
