package io.kubessa.e2e.helm;

import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Project;
import io.kubessa.e2e.fixture.Stack;
import java.util.Comparator;
import java.util.List;

/** Small charts, and the resources that deploy them. */
public final class Charts {
    public static final String RELEASE = "kubernetes:helm.sh/v3:Release";
    public static final String CHART = "kubernetes:helm.sh/v4:Chart";

    /** The toolchain's parts. */
    static final String HELM_3 = "helm-oldest";

    static final String HELM_4 = "helm";

    private Charts() {}

    /** A chart in this folder of the project, with these defaults and one ConfigMap that has {@code .Values.data} as its data. */
    public static void write(Project project, String name, String values) {
        project.write(
                name + "/Chart.yaml", "{apiVersion: v2, name: %s, version: 1.0.0, appVersion: '7'}".formatted(name));
        project.write(name + "/values.yaml", values);
        template(
                project,
                name,
                "settings",
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: '{{ .Release.Name }}-settings'}, data: {{ toJson .Values.data }} }");
    }

    /** Helm takes text that starts with a brace for JSON. */
    public static void template(Project project, String chart, String name, String text) {
        project.write(chart + "/templates/" + name + ".yaml", "# " + name + "\n" + text + "\n");
    }

    static String onlyIf(String value, String template) {
        return "{{ if .Values." + value + " }}\n# Optional\n" + template + "\n{{ end }}";
    }

    static String annotated(String object, String annotations) {
        return object.replaceFirst("metadata: \\{", "metadata: {annotations: " + annotations + ", ");
    }

    /** A Release named shop, of the chart in the folder shop. */
    static Declared release(Project project) {
        return project.declare("shop", RELEASE, "{name: shop, chart: ./shop}");
    }

    /** Each record as its revision and status. */
    static List<String> history(Stack stack, String release) {
        return stack
                .cluster()
                .api()
                .secrets()
                .inNamespace(stack.namespace())
                .withLabel("name", release)
                .list()
                .getItems()
                .stream()
                .map(record -> record.getMetadata().getLabels())
                .sorted(Comparator.comparing(labels -> Integer.parseInt(labels.get("version"))))
                .map(labels -> labels.get("version") + " " + labels.get("status"))
                .toList();
    }
}
