resources:
  - frontend.yaml
