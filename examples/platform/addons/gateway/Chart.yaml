apiVersion: v2
name: gateway
description: Stands in for the chart of an ingress controller, and routes nothing
version: 1.0.0
appVersion: "1.27"
