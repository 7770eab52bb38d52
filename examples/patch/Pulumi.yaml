name: patch
description: A patch of somebody else's Deployment, beside an autoscaler
runtime: java
