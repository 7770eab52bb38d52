package io.kubessa.e2e.story;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.service;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.JsonText;
import io.kubessa.common.ObjectRef;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Yaml;
import io.kubessa.ssa.Holders;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** One object of the story: what the program and its rivals do to it, and what must then be true of it. */
final class Subject {
    static final List<String> COMPONENTS = List.of("left", "right");

    private final Stack stack;
    private final Random random;
    private final String secret;
    private final String kind;
    private final Set<StoryField> contested = new HashSet<>();
    private final List<String> formerUrls = new ArrayList<>();
    private Obj object;
    private String resourceName;
    private String component = "";
    private boolean usesSecondProvider;
    private boolean mayBeReplaced = true;
    private Json before = Json.ABSENT;
    private volatile String uidWithRivalsNote = "";

    Subject(Stack stack, Random random, int index, String secret) {
        this.stack = stack;
        this.random = random;
        this.secret = secret;
        resourceName = "object" + index;
        object = Yaml.parse(
                        index % 5 < 3
                                ? deployment(resourceName)
                                : index % 5 == 3 ? service(resourceName) : configMap(resourceName, "{}"))
                .asObj();
        kind = object.text("kind");
        annotate("pulumi.com/skipAwait", Json.of("true"));
        annotate("pulumi.com/deletionPropagationPolicy", Json.of("background"));
    }

    /** "" for an object that is a resource of its own. */
    String component() {
        return component;
    }

    String resourceName() {
        return resourceName;
    }

    Obj object() {
        return object;
    }

    String url() {
        return (kind.equals("Deployment") ? "/apis/apps/v1" : "/api/v1") + "/namespaces/" + stack.namespace() + "/"
                + kind.toLowerCase(Locale.ROOT) + "s/" + object.text("metadata", "name");
    }

    void declareOnItsOwn() {
        Declared declared = stack.declare(resourceName, ObjectRef.of(object).token(), "{}");
        object.fields().forEach(declared::set);
        // Under --target the engine wants a resource's former provider to have been registered.
        declared.option("provider", usesSecondProvider ? "'${second}'" : "'${first}'")
                .option("dependsOn", "['${first}', '${second}']");
    }

    void step() {
        annotate("pulumi.com/patchForce", Json.ABSENT);
        stack.remove(resourceName);
        mayBeReplaced = false;
        usesSecondProvider ^= random.nextInt(20) == 0;
        StoryField field = pick(StoryField.BY_KIND.get(kind));
        int dice = random.nextInt(100);
        if (dice < 30 || (dice >= 80 && dice < 88)) {
            rivalEdit(field);
        }
        if (dice >= 20 && dice < 80) {
            edit(dice < 25 ? field : pick(StoryField.BY_KIND.get(kind)));
        } else if (dice >= 80 && dice < 93) {
            move();
        } else if (dice >= 93 && dice < 95) {
            formerUrls.add(url());
            set("metadata.name", Json.of(object.text("metadata", "name") + "-anew"));
            annotate("kubessa.io/allowReplace", Json.of("true"));
            contested.clear();
        } else if (dice >= 95 && dice < 98) {
            stack.cluster().send(stack.cluster().request(url()).DELETE());
            contested.clear();
        } else if (dice >= 98 && kind.equals("Deployment")) {
            Json label = Json.of("v" + random.nextInt(1000));
            set("spec.selector.matchLabels.app", label);
            set("spec.template.metadata.labels.app", label);
            mayBeReplaced = true;
        }
        before = live();
    }

    void scribble() {
        uidWithRivalsNote = patch("scribe", "{metadata: {annotations: {rival: '" + System.nanoTime() + "'}}}")
                .text("metadata", "uid");
    }

    void verify() {
        Json live = live();
        String uid = live.text("metadata", "uid");
        assertThat(live.text("kind")).as(url()).isEqualTo(kind);
        if (before.text("kind").equals(kind) && !mayBeReplaced) {
            assertThat(uid).as("The uid of " + url()).isEqualTo(before.text("metadata", "uid"));
        }
        if (uid.equals(uidWithRivalsNote)) {
            assertThat(live.text("metadata", "annotations", "rival"))
                    .as("A rival's note on " + url())
                    .isNotEmpty();
        }
        for (String path : List.of("metadata.labels.born", "data.rival")) {
            if (!Yaml.at(before, path).isEmpty()) {
                assertThat(Yaml.at(live, path))
                        .as("Another's " + path + " on " + url())
                        .isEqualTo(Yaml.at(before, path));
            }
        }
        for (String path : List.of(
                "metadata.labels.a", "spec.replicas", StoryField.APP + "image", "data.a", "spec.ports[0].port")) {
            String wanted = Yaml.at(object, path);
            if (!wanted.isEmpty() && contested.stream().noneMatch(field -> path.startsWith(field.path()))) {
                assertThat(Yaml.at(live, path)).as(path + " of " + url()).isEqualTo(wanted);
            }
        }
        assertThat(Holders.of(live).all()).as("The holders of " + url()).hasSize(1);
        formerUrls.forEach(former -> assertThat(
                        stack.cluster().send(stack.cluster().request(former)).statusCode())
                .as(former)
                .isEqualTo(404));
        formerUrls.clear();
    }

    /** To another name, or into another component. */
    private void move() {
        resourceName += "x";
        component = pick(Stream.concat(Stream.of("", ""), COMPONENTS.stream().filter(other -> !other.equals(component)))
                .toList());
    }

    /** Where a controller may own the field, the user has read the conflict and forces it. */
    private void edit(StoryField field) {
        String value = pick(field.values()).replace("SECRET", secret);
        set(field.path(), value.isEmpty() ? Json.ABSENT : Yaml.parse(value));
        mayBeReplaced = field.path().equals("data");
        if (contested.contains(field)) {
            annotate("pulumi.com/patchForce", Json.of("true"));
        }
    }

    private void rivalEdit(StoryField field) {
        boolean person = random.nextBoolean();
        if (field.rivalPatches().isEmpty()) {
            scribble();
            return;
        }
        if (random.nextInt(3) == 0) {
            share(person ? "kubectl-sharer" : "sharer", field);
        } else {
            patch(person ? "kubectl-edit" : "controller", pick(field.rivalPatches()));
        }
        if (!person) {
            contested.add(field);
        }
    }

    /** The rival applies the program's own value, and so drops whatever it shared before. */
    private void share(String manager, StoryField field) {
        Json value = Yaml.path(field.path()).in(object);
        Obj body = Yaml.path("metadata.uid").set(ObjectRef.of(object).skeleton(), live().get("metadata", "uid"));
        if (value.isPresent() && !JsonText.print(value).contains("${")) {
            body = Yaml.path(field.path())
                    .set(
                            field.path().startsWith(StoryField.APP)
                                    ? Yaml.path(StoryField.APP + "name").set(body, Json.of("app"))
                                    : body,
                            value);
        }
        send(manager, "application/apply-patch+yaml", body);
    }

    private Json patch(String manager, String yaml) {
        return send(manager, "application/strategic-merge-patch+json", Yaml.parse(yaml));
    }

    private Json send(String manager, String type, Json body) {
        return JsonText.parse(stack.cluster()
                .send(stack.cluster()
                        .request(url() + "?fieldManager=" + manager)
                        .header("Content-Type", type)
                        .method("PATCH", HttpRequest.BodyPublishers.ofString(JsonText.print(body))))
                .body());
    }

    private Json live() {
        return JsonText.parse(
                stack.cluster().send(stack.cluster().request(url())).body());
    }

    private void annotate(String key, Json value) {
        object = FieldPath.ANNOTATIONS.child(key).set(object, value);
    }

    private void set(String path, Json value) {
        object = Yaml.path(path).set(object, value);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
