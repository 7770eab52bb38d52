config:
  platform:domain: example.com
  platform:image: nginx:1.27
  platform:minReplicas: 3
  platform:maxReplicas: 10
  kubernetes:enableConfigMapMutable: true
  kubernetes:enableSecretMutable: true
