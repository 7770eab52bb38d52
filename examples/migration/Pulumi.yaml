name: migration
description: A stack that the official plugin deploys by client-side apply
runtime: yaml

config:
  kubernetes:enableServerSideApply:
    value: "false"

resources:
  settings:
    type: kubernetes:core/v1:ConfigMap
    properties:
      metadata:
        name: settings
      data:
        mode: fast

  web:
    type: kubernetes:apps/v1:Deployment
    properties:
      metadata:
        name: web
      spec:
        replicas: 2
        selector:
          matchLabels:
            app: web
        template:
          metadata:
            labels:
              app: web
          spec:
            containers:
              - name: web
                image: nginx:1.27
                envFrom:
                  - configMapRef:
                      name: ${settings.metadata.name}
