name: web-app
description: A web application built from fabric8's model classes
runtime: java
