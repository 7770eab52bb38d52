apiVersion: v1
kind: Service
metadata:
  name: server
  namespace: site
spec:
  selector:
    app: server
  ports:
    - port: 80
