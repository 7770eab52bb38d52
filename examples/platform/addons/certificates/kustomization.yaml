# On a real cluster, list cert-manager's own manifest in place of crds.yaml.
resources:
  - crds.yaml
  - issuer.yaml
