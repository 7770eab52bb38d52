apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: probes.monitoring.kubessa.io
spec:
  group: monitoring.kubessa.io
  scope: Namespaced
  names:
    kind: Probe
    plural: probes
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                interval:
                  type: string
                  default: 30s
                targets:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [host]
                  items:
                    type: object
                    required: [host]
                    properties:
                      host:
                        type: string
                      port:
                        type: integer
                        default: 443
                      scheme:
                        type: string
                        enum: [http, https]
                        default: https
