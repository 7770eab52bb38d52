name: starter
description: A web service on Kubernetes
runtime: java
