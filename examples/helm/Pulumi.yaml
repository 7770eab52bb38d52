name: helm
description: One Helm chart, as a Release and as a Chart
runtime: java
