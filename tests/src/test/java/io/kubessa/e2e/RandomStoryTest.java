package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.service;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.common.JsonText;
import io.kubessa.e2e.fixture.ApiProxy;
import io.kubessa.e2e.fixture.ControlPlane;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Yaml;
import java.net.http.HttpRequest;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Random edits of a program and by rival managers, with every shortcut on. {@link Stack#up} holds each round to its
 * preview. KUBESSA_STORY_STEPS and KUBESSA_STORY_SEED make it long and different.
 */
class RandomStoryTest {
    private static final int STEPS = Integer.parseInt(System.getenv().getOrDefault("KUBESSA_STORY_STEPS", "200"));
    private static final long SEED = Long.parseLong(System.getenv().getOrDefault("KUBESSA_STORY_SEED", "1"));
    private static final int OBJECTS = Math.min(50, Math.max(25, STEPS / 20));
    private static final String APP = "spec.template.spec.containers[0].";

    /** A part of an object, the values that a program may give it ("" drops it), and patches by which a rival changes it. */
    private record Field(String path, List<String> values, List<String> rivalPatches) {}

    private static final Field LABELS = new Field(
            "metadata.labels",
            List.of("", "{a: one}", "{a: two, example.com/b: one}"),
            List.of("{metadata: {labels: {a: rival}}}", "{metadata: {labels: {a: null}}}"));

    private static final Map<String, List<Field>> FIELDS = Map.of(
            "Deployment",
                    List.of(
                            LABELS,
                            new Field(
                                    "spec.replicas",
                                    List.of("", "1", "2", "3"),
                                    List.of("{spec: {replicas: 7}}", "{spec: {replicas: null}}")),
                            new Field(
                                    "spec.strategy",
                                    List.of(
                                            "",
                                            "{type: Recreate}",
                                            "{type: RollingUpdate}",
                                            "{rollingUpdate: {maxSurge: 2}}"),
                                    List.of()),
                            new Field(
                                    APP + "image",
                                    List.of("'shop:1'", "'shop:2'", "shop"),
                                    List.of(container("image: 'shop:rival'"))),
                            new Field(
                                    APP + "args",
                                    List.of("", "[]", "[a]", "[a, b]", "[c, a, b]", "[SECRET]"),
                                    List.of(container("args: [rival]"), container("args: null"))),
                            new Field(
                                    APP + "env",
                                    List.of(
                                            "",
                                            "[{name: A, value: a}]",
                                            "[{name: B, value: SECRET}, {name: A, value: b}]",
                                            "[{name: A, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]"),
                                    List.of(
                                            container("env: [{name: RIVAL, value: r}]"),
                                            container("env: [{name: A, $patch: delete}]"))),
                            new Field(
                                    APP + "ports",
                                    List.of(
                                            "",
                                            "[{name: http, containerPort: 80}]",
                                            "[{name: http, containerPort: 81}, {containerPort: 53, protocol: UDP}]"),
                                    List.of(container("ports: null"))),
                            new Field(
                                    APP + "resources",
                                    List.of("", "{}", "{limits: {cpu: 1000m}}", "{limits: {cpu: '1', memory: 0.5Gi}}"),
                                    List.of(container("resources: {limits: {cpu: '4'}}"))),
                            new Field(
                                    APP + "readinessProbe",
                                    List.of("", "{httpGet: {port: 80}}", "{tcpSocket: {port: 80}, periodSeconds: 5}"),
                                    List.of(container("readinessProbe: null")))),
            "Service",
                    List.of(
                            LABELS,
                            new Field("spec.type", List.of("", "ClusterIP", "NodePort"), List.of()),
                            new Field(
                                    "spec.selector",
                                    List.of("", "{app: a}", "{app: b, tier: c}"),
                                    List.of("{spec: {selector: {app: rival}}}")),
                            new Field(
                                    "spec.ports",
                                    List.of(
                                            "[{name: http, port: 80}]",
                                            "[{name: http, port: 81}]",
                                            "[{name: dns, port: 53}, {name: http, port: 80, targetPort: 8080}]"),
                                    List.of())),
            "ConfigMap",
                    List.of(
                            LABELS,
                            new Field(
                                    "data",
                                    List.of("", "{a: one}", "{a: two, b: SECRET}", "{b: \"x\\ny\\n\"}"),
                                    List.of("{data: {a: rival}}", "{data: {b: null}}", "{data: {rival: key}}"))));

    private final Random random = new Random(SEED);
    private final Map<String, Integer> tally = new TreeMap<>();

    @Test
    void everyRunDoesWhatItsPreviewShowed() {
        // No controllers: they would be outside writers whom the story does not know.
        try (var cluster = new ControlPlane();
                var stack = new Stack(cluster)) {
            String secret = stack.secret("secret-of-the-story");
            List<Subject> subjects = IntStream.range(0, OBJECTS)
                    .mapToObj(i -> new Subject(stack, i, secret))
                    .toList();
            stack.up();
            for (int round = 0; round * OBJECTS < STEPS; round++) {
                subjects.forEach(Subject::step);
                if (round % 4 == 3) {
                    runWhileRivalsWrite(stack, subjects);
                }
                stack.up().changes().forEach(change -> tally.merge(change.split(" ")[0], 1, Integer::sum));
                subjects.forEach(Subject::verify);
            }
        }
        System.out.println(STEPS + " steps with seed " + SEED + ": " + tally);
        assertThat(tally).containsKeys("update", "replace", "delete");
    }

    /** No preview can foresee this, but nothing may be lost, and the next run must see all that is left. */
    private void runWhileRivalsWrite(Stack stack, List<Subject> subjects) {
        var interference = new Random(random.nextLong());
        stack.proxy().misbehave(request -> {
            subjects.stream()
                    .filter(subject -> request.path().equals(subject.url) && interference.nextInt(4) == 0)
                    .forEach(Subject::scribble);
            return new ApiProxy.Pass();
        });
        stack.given();
        stack.proxy().behave();
    }

    private static String container(String fields) {
        return "{spec: {template: {spec: {containers: [{name: app, " + fields + "}]}}}}";
    }

    /** One object, its resource, and what the story expects of it. */
    private final class Subject {
        private final Stack stack;
        private final String secret;
        private final String kind;
        private final String url;
        private final Declared declared;
        private final Set<Field> contested = new HashSet<>();
        private String resourceName;
        private volatile String uidWithRivalsNote = "";
        private boolean forced;

        Subject(Stack stack, int index, String secret) {
            this.stack = stack;
            this.secret = secret;
            resourceName = "object" + index;
            String object = index % 5 < 3
                    ? deployment(resourceName)
                    : index % 5 == 3 ? service(resourceName) : configMap(resourceName, "{}");
            declared = stack.declare(resourceName, object)
                    .annotate("pulumi.com/skipAwait", "true")
                    .annotate("pulumi.com/deletionPropagationPolicy", "background");
            kind = declared.properties().text("kind");
            url = (kind.equals("Deployment") ? "/apis/apps/v1" : "/api/v1") + "/namespaces/" + stack.namespace() + "/"
                    + kind.toLowerCase(Locale.ROOT) + "s/" + resourceName;
        }

        void step() {
            if (forced) {
                declared.remove("metadata.annotations[\"pulumi.com/patchForce\"]");
                forced = false;
            }
            Field field = pick(FIELDS.get(kind));
            int dice = random.nextInt(100);
            if (dice < 30 || (dice >= 85 && dice < 92)) {
                rivalEdit(field);
            }
            if (dice >= 20 && dice < 85) {
                edit(dice < 25 ? field : pick(FIELDS.get(kind)));
            } else if (dice >= 85 && dice < 95) {
                stack.rename(resourceName, resourceName + "x");
                resourceName += "x";
            } else if (dice >= 95 && dice < 98) {
                stack.cluster().send(stack.cluster().request(url).DELETE());
                contested.clear();
            } else if (dice >= 98 && kind.equals("Deployment")) {
                String label = "v" + random.nextInt(1000);
                declared.set("spec.selector.matchLabels.app", label).set("spec.template.metadata.labels.app", label);
            }
        }

        void scribble() {
            uidWithRivalsNote = patch("scribe", "{metadata: {annotations: {rival: '" + System.nanoTime() + "'}}}")
                    .text("metadata", "uid");
        }

        void verify() {
            Json live = JsonText.parse(
                    stack.cluster().send(stack.cluster().request(url)).body());
            assertThat(live.text("kind")).as(url).isEqualTo(kind);
            if (live.text("metadata", "uid").equals(uidWithRivalsNote)) {
                assertThat(live.text("metadata", "annotations", "rival"))
                        .as("A rival's note on " + url)
                        .isNotEmpty();
            }
            for (String path :
                    List.of("metadata.labels.a", "spec.replicas", APP + "image", "data.a", "spec.ports[0].port")) {
                String wanted = Yaml.at(declared.properties(), path);
                if (!wanted.isEmpty() && contested.stream().noneMatch(field -> path.startsWith(field.path()))) {
                    assertThat(Yaml.at(live, path)).as(path + " of " + url).isEqualTo(wanted);
                }
            }
        }

        /** Where a controller may own the field, the user has read the conflict and forces it. */
        private void edit(Field field) {
            String value = pick(field.values()).replace("SECRET", secret);
            declared.set(field.path(), value.isEmpty() ? Json.ABSENT : Yaml.parse(value));
            if (contested.contains(field)) {
                declared.annotate("pulumi.com/patchForce", "true");
                forced = true;
            }
        }

        private void rivalEdit(Field field) {
            if (field.rivalPatches().isEmpty()) {
                scribble();
            } else if (random.nextBoolean()) {
                patch("kubectl-edit", pick(field.rivalPatches()));
            } else {
                patch("controller", pick(field.rivalPatches()));
                contested.add(field);
            }
        }

        private Json patch(String manager, String yaml) {
            return JsonText.parse(stack.cluster()
                    .send(stack.cluster()
                            .request(url + "?fieldManager=" + manager)
                            .header("Content-Type", "application/strategic-merge-patch+json")
                            .method("PATCH", HttpRequest.BodyPublishers.ofString(JsonText.print(Yaml.parse(yaml)))))
                    .body());
        }

        private <T> T pick(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }
    }
}
