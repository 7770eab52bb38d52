package io.kubessa.e2e.story;

import java.util.List;
import java.util.Map;

/** A part of an object, the values that a program may give it ("" drops it), and patches by which a rival changes it. */
record StoryField(String path, List<String> values, List<String> rivalPatches) {
    static final String APP = "spec.template.spec.containers[0].";

    private static final StoryField LABELS = new StoryField(
            "metadata.labels",
            List.of("", "{a: one}", "{a: two, example.com/b: one}"),
            List.of("{metadata: {labels: {a: rival}}}", "{metadata: {labels: {a: null}}}"));

    static final Map<String, List<StoryField>> BY_KIND = Map.of(
            "Deployment",
                    List.of(
                            LABELS,
                            new StoryField(
                                    "spec.replicas",
                                    List.of("", "1", "2", "3"),
                                    List.of("{spec: {replicas: 7}}", "{spec: {replicas: null}}")),
                            new StoryField(
                                    "spec.strategy",
                                    List.of(
                                            "",
                                            "{type: Recreate}",
                                            "{type: RollingUpdate}",
                                            "{rollingUpdate: {maxSurge: 2}}"),
                                    List.of()),
                            new StoryField(
                                    APP + "image",
                                    List.of("'shop:1'", "'shop:2'", "shop"),
                                    List.of(container("image: 'shop:rival'"))),
                            new StoryField(
                                    APP + "args",
                                    List.of("", "[]", "[a]", "[a, b]", "[c, a, b]", "[SECRET]"),
                                    List.of(container("args: [rival]"), container("args: null"))),
                            new StoryField(
                                    APP + "env",
                                    List.of(
                                            "",
                                            "[{name: A, value: a}]",
                                            "[{name: B, value: SECRET}, {name: A, value: b}]",
                                            "[{name: A, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]"),
                                    List.of(
                                            container("env: [{name: RIVAL, value: r}]"),
                                            container("env: [{name: A, $patch: delete}]"))),
                            new StoryField(
                                    APP + "ports",
                                    List.of(
                                            "",
                                            "[{name: http, containerPort: 80}]",
                                            "[{name: http, containerPort: 81}, {containerPort: 53, protocol: UDP}]"),
                                    List.of(container("ports: null"))),
                            new StoryField(
                                    APP + "resources",
                                    List.of("", "{}", "{limits: {cpu: 1000m}}", "{limits: {cpu: '1', memory: 0.5Gi}}"),
                                    List.of(container("resources: {limits: {cpu: '4'}}"))),
                            new StoryField(
                                    APP + "readinessProbe",
                                    List.of("", "{httpGet: {port: 80}}", "{tcpSocket: {port: 80}, periodSeconds: 5}"),
                                    List.of(container("readinessProbe: null")))),
            "Service",
                    List.of(
                            LABELS,
                            new StoryField("spec.type", List.of("", "ClusterIP", "NodePort"), List.of()),
                            new StoryField(
                                    "spec.selector",
                                    List.of("", "{app: a}", "{app: b, tier: c}"),
                                    List.of("{spec: {selector: {app: rival}}}")),
                            new StoryField(
                                    "spec.ports",
                                    List.of(
                                            "[{name: http, port: 80}]",
                                            "[{name: http, port: 81}]",
                                            "[{name: dns, port: 53}, {name: http, port: 80, targetPort: 8080}]"),
                                    List.of())),
            "ConfigMap",
                    List.of(
                            LABELS,
                            new StoryField(
                                    "data",
                                    List.of("", "{a: one}", "{a: two, b: SECRET}", "{b: \"x\\ny\\n\"}"),
                                    List.of("{data: {a: rival}}", "{data: {b: null}}", "{data: {rival: key}}"))));

    private static String container(String fields) {
        return "{spec: {template: {spec: {containers: [{name: app, " + fields + "}]}}}}";
    }
}
