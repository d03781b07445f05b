# The API and the workers.
apiVersion: apps/v1
kind: Deployment
metadata: {name: any}
spec:
  template:
    spec:
      terminationGracePeriodSeconds: 40
      volumes:
        - {name: tmp, emptyDir: {medium: Memory, sizeLimit: 64Mi}}
      containers:
        - name: main
          image: wight
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
          envFrom:
            - configMapRef: {name: wight}
            - secretRef: {name: wight-archive, optional: true}
          env:
            - name: STORE_PASSWORD
              valueFrom: {secretKeyRef: {name: wight, key: store-password}}
            - name: BROKER_PASSWORD
              valueFrom: {secretKeyRef: {name: wight, key: broker-password}}
            - {name: WIGHT_REDIS_URL, value: "redis://:$(STORE_PASSWORD)@wight-store:6379/0"}
            - {name: WIGHT_BROKER_URL, value: "redis://:$(BROKER_PASSWORD)@wight-broker:6379/0"}
