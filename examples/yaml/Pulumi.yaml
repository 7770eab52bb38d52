name: yaml
description: A Pulumi YAML program, written as for the official plugin
runtime: yaml

config:
  greeting:
    type: string
    default: Hello

resources:
  site:
    type: kubernetes:core/v1:Namespace
    properties:
      metadata:
        name: site

  # It has no name, so it gets a new one whenever its data changes, and the Deployment rolls over to it.
  pages:
    type: kubernetes:core/v1:ConfigMap
    properties:
      metadata:
        namespace: ${site.metadata.name}
      data:
        index.html: <h1>${greeting}</h1>

  server:
    type: kubernetes:apps/v1:Deployment
    properties:
      metadata:
        namespace: ${site.metadata.name}
        name: server
      spec:
        selector:
          matchLabels:
            app: server
        template:
          metadata:
            labels:
              app: server
          spec:
            containers:
              - name: nginx
                image: nginx:1.27
                volumeMounts:
                  - name: pages
                    mountPath: /usr/share/nginx/html
            volumes:
              - name: pages
                configMap:
                  name: ${pages.metadata.name}

  network:
    type: kubernetes:yaml/v2:ConfigFile
    properties:
      file: service.yaml
    options:
      dependsOn:
        - ${server}

outputs:
  pages: ${pages.metadata.name}
