name: generated-classes
description: Classes made from a CRD, and a CRD made from a class
runtime: java
