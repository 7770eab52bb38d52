name: platform
description: Add-ons from Kustomize and Helm, and a component for the team's services
runtime: java
