name: custom-resource
description: A CRD and a typed custom resource, installed in one run
runtime: java
