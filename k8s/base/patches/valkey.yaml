# The store and the broker.
apiVersion: apps/v1
kind: Deployment
metadata: {name: any}
spec:
  template:
    metadata:
      labels: {app.kubernetes.io/component: valkey}
    spec:
      containers:
        - name: main
          image: valkey
          command: [valkey-server]
          ports:
            - {name: valkey, containerPort: 6379}
          # The port is open while the server reads its log back, so a long start is not taken for a hang.
          livenessProbe: {tcpSocket: {port: valkey}, periodSeconds: 20, failureThreshold: 6}
          readinessProbe:
            exec: {command: [valkey-cli, -e, -p, "6379", ping]}
            periodSeconds: 2
            timeoutSeconds: 3
