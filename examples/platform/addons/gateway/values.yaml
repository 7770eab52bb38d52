replicas: 1
resources: {}
