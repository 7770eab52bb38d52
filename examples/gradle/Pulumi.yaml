name: gradle
description: A program that Gradle builds
runtime: java
