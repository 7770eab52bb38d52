namespace: staging
resources:
  - namespace.yaml
  - ../base
images:
  - name: nginx
    newTag: "1.28"
