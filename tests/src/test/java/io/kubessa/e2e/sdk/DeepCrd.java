package io.kubessa.e2e.sdk;

/** A CRD nested deeper than cert-manager's, and so deeper than protobuf parses by default. */
final class DeepCrd {
    private static final int LEVELS = 20;

    /** Where its deepest value is. */
    static final String BOTTOM = "{.spec.versions[0].schema.openAPIV3Schema.properties.deep"
            + ".properties.down".repeat(LEVELS) + ".description}";

    private DeepCrd() {}

    static String yaml(String group) {
        var deep = "{type: object, properties: {down: ".repeat(LEVELS) + "{type: string, description: bottom}"
                + "}}".repeat(LEVELS);
        return """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: gadgets.%s}
                spec:
                  group: %s
                  scope: Namespaced
                  names: {kind: Gadget, plural: gadgets}
                  versions:
                  - name: v1
                    served: true
                    storage: true
                    schema:
                      openAPIV3Schema:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          deep: %s
                """.formatted(group, group, deep);
    }
}
