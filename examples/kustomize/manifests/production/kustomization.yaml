namespace: production
resources:
  - namespace.yaml
  - ../base
replicas:
  - name: frontend
    count: 3
