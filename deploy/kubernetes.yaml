# Build the image from the Dockerfile, set `image` to where it is pushed, and then:
#   kubectl create secret generic tsort-cluster --from-file=cluster.json
#   kubectl apply -f kubernetes.yaml
apiVersion: v1
kind: Service
metadata:
  name: tsort
spec:
  clusterIP: None
  # A node can receive transfers before its first readiness probe.
  publishNotReadyAddresses: true
  selector:
    app: tsort
  ports:
    - name: shuffle
      port: 7300
    - name: metrics
      port: 7301
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: tsort
spec:
  serviceName: tsort
  replicas: 4
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      app: tsort
  template:
    metadata:
      labels:
        app: tsort
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 1000
      # The copies of a part are on different nodes, which must not share a machine.
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels:
                  app: tsort
      containers:
        - name: node
          image: tsort
          args:
            - node
            - --data=/data
            - --name=$(POD_NAME)
            - --listen=0.0.0.0:7300
            - --advertise=$(POD_NAME).tsort.$(POD_NAMESPACE).svc
            - --require-tls
            - --metrics=0.0.0.0:7301
            - --memory=6G
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
          ports:
            - name: shuffle
              containerPort: 7300
            - name: metrics
              containerPort: 7301
          readinessProbe:
            httpGet:
              path: /healthz
              port: metrics
          resources:
            requests:
              cpu: "4"
              memory: 8Gi
            limits:
              memory: 8Gi
          securityContext:
            allowPrivilegeEscalation: false
          volumeMounts:
            - name: data
              mountPath: /data
            - name: cluster-file
              mountPath: /etc/tsort
              readOnly: true
      volumes:
        - name: cluster-file
          secret:
            secretName: tsort-cluster
            # 0440, because a cluster file that every user can read is refused.
            defaultMode: 288
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: 500Gi
