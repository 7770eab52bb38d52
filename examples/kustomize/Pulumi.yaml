name: kustomize
description: Two Kustomize directories, changed by Java lambdas
runtime: java
