config:
  platform:domain: staging.example.com
  platform:image: nginx:1.28
  platform:minReplicas: 1
  platform:maxReplicas: 2
  kubernetes:enableConfigMapMutable: true
  kubernetes:enableSecretMutable: true
