package io.kubessa.manifest;

import static io.kubessa.common.Literals.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.Warnings;
import io.kubessa.support.Cancellation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestReaderTest {
    private final Warnings warnings = new Warnings();
    private final ManifestReader reader = new ManifestReader(false, Map.of(), warnings, new Cancellation());

    @TempDir
    Path folder;

    @Test
    void anIntegerThatADoubleHoldsIsAcceptedAsByTheSdk() {
        Json yaml = Json.of("{apiVersion: a.io/v1, kind: Widget, metadata: {name: w}, size: 9007199254740994}");
        assertThat(reader.group(List.of(), yaml, List.of()).get(0).object().text("size"))
                .isEqualTo("9007199254740994");
    }

    @Test
    void aGroupReadsFilesThenTextThenObjects() throws IOException {
        String file = write("my files/a.yaml", "# note\n" + configMap("a") + "---\n" + configMap("b"));
        var manifests = reader.group(List.of(file), Json.of(configMap("c")), List.of(object(configMap("d"))));
        assertThat(names(manifests)).containsExactly("a", "b", "c", "d");
        assertThat(manifests)
                .extracting(Manifest::origin)
                .containsExactly(file + ":2", file + ":4", "yaml:1", "objs[0]");
    }

    @ParameterizedTest(name = "{0} matches {1}")
    @CsvSource(delimiter = '|', textBlock = """
            *.yaml      | a b c
            ?.yaml      | a b
            [^a].yaml   | b
            */*.yaml    | d
            */d.yaml    | d
            c[1].yaml   | c
            """)
    void patternsMatchFilesInOrderOneFolderDeep(String pattern, String expected) throws IOException {
        for (String file : List.of("b.yaml", "a.yaml", "c[1].yaml", "sub.yaml/d.yaml", "sub.yaml/deeper/e.yaml")) {
            write(file, configMap(Path.of(file).getFileName().toString().substring(0, 1)));
        }
        assertThat(names(files(folder + "/" + pattern))).containsExactly(expected.split(" "));
    }

    @Test
    void aPatternThatMatchesNothingWarns() {
        assertThat(files(folder + "/*.yaml")).isEmpty();
        assertThat(warnings.texts).singleElement().asString().contains("*.yaml: matches no file", "will be deleted");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"manifests/*.yaml", "manifests/*/app.yaml", "*/base/*.yaml", "m*/*.yaml", "renamed/a.yaml/*"})
    void aPatternWhoseFolderIsGoneIsAnError(String pattern) throws IOException {
        write("renamed/a.yaml", configMap("a"));

        assertThatThrownBy(() -> files(folder + "/" + pattern)).hasMessageContaining(pattern + ": no such directory");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "# all commented out\n---\n", "{apiVersion: v1, kind: List, items: []}"})
    void aFileWithoutObjectsNeverPassesQuietly(String text) throws IOException {
        String file = write("empty.yaml", text);
        assertThatThrownBy(() -> reader.file(file)).hasMessageContaining("empty.yaml: holds no objects");
        assertThat(files(file)).isEmpty();
        assertThat(warnings.texts).singleElement().asString().contains("empty.yaml: holds no objects");
    }

    @Test
    void oneErrorListsEveryProblem() throws IOException {
        String file = write("bad.yaml", """
                {kind: ConfigMap, metadata: {name: a}}
                ---
                {apiVersion: v1, kind: ConfigMap, metadata: {name: 123}}
                ---
                [a, b]
                ---
                {apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: Pod}]}
                ---
                {apiVersion: kustomize.config.k8s.io/v1beta1, kind: Kustomization}
                """);
        assertThatThrownBy(() -> files(file, folder + "/missing.yaml", folder.toString(), folder + "/[a"))
                .hasMessageContainingAll(
                        "8 problems",
                        "bad.yaml:1: the object has no apiVersion",
                        "bad.yaml:3: metadata.name is not a string",
                        "bad.yaml:5: a list stands",
                        "bad.yaml:7, items[0]: the object has no metadata.name",
                        "bad.yaml:9: this is a kustomization",
                        "missing.yaml: no such file",
                        "this is a directory",
                        "not a valid pattern");
    }

    @Test
    void listsAreExpandedAndTheCoreGroupIsShortened() {
        var manifests = inline(Json.of("""
                kind: List
                items:
                - {apiVersion: core/v1, kind: Pod, metadata: {name: a}}
                - {apiVersion: v1, kind: SecretList, items: [{metadata: {name: b}}]}
                """));
        assertThat(manifests)
                .extracting(manifest -> ObjectRef.of(manifest.object()))
                .containsExactly(new ObjectRef("v1", "Pod", "", "a"), new ObjectRef("v1", "Secret", "", "b"));
    }

    @Test
    void anIntegerThatADoubleWouldChangeIsRefusedOutsideCrds() {
        String spec = "metadata: {name: a}\nspec: {fine: [9007199254740992, 1e30], ids: [9007199254740993]}";
        assertThatThrownBy(() -> inline(Json.of("apiVersion: x/v1\nkind: X\n" + spec)))
                .hasMessageStartingWith("yaml:1: spec.ids[0] is a number that Pulumi cannot carry exactly");
        assertThatThrownBy(() -> inline(Json.secret(Json.of("apiVersion: x/v1\nkind: X\n" + spec))))
                .hasMessageStartingWith("yaml:1: a secret value is a number");
        assertThat(inline(Json.of("apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n" + spec)))
                .hasSize(1);
    }

    @Test
    void secretTextMakesEachValueSecretButTheIdentity() {
        String text =
                "{kind: List, items: [{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: b, labels: {c: d}}, data: {e: f}}]}";
        Obj object = inline(Json.secret(Json.of(text))).get(0).object();
        assertThat(List.of(object.get("data", "e"), object.get("metadata", "labels", "c")))
                .allMatch(Json.Secret.class::isInstance);
        assertThat(List.of(
                        object.get("apiVersion"),
                        object.get("kind"),
                        object.get("metadata", "name"),
                        object.get("metadata", "namespace")))
                .allMatch(Json.Str.class::isInstance);
    }

    @Test
    void secretsAndUnknownsInObjectsStay() {
        Obj object = object(configMap("a"))
                .with("data", Obj.EMPTY.with("s", Json.secret(Json.of("x"))).with("u", Json.UNKNOWN));
        assertThat(reader.group(List.of(), Json.ABSENT, List.of(object, Json.secret(object))))
                .extracting(Manifest::object)
                .containsExactly(object, object);
    }

    @Test
    void decodingKeepsListsWholeAndSaysWhatItSkips() {
        assertThat(reader.decode("a: b\n---\n{apiVersion: v1, kind: List, items: []}"))
                .singleElement()
                .matches(list -> list.text("kind").equals("List"));
        assertThat(warnings.texts).singleElement().asString().startsWith("yaml:1: skipped");
    }

    @Test
    void aDirectoryThatCannotBeRenderedSaysWhy() throws IOException {
        assertThatThrownBy(() -> reader.directory("no/such/folder"))
                .hasMessageContaining("no/such/folder: no such directory in ");
        assertThatThrownBy(() -> reader.directory("")).hasMessageContaining("is empty");
        assertThatThrownBy(() -> reader.directory(folder.toString()))
                .hasMessageContaining("holds no kustomization.yaml");
        String file = write("kustomization.yaml", "resources: []");
        assertThatThrownBy(() -> reader.directory(file)).hasMessageContaining("this is a file");
        assertThatThrownBy(() -> reader.directory(folder.toString()))
                .hasMessageContaining("needs kustomize or kubectl");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"resources: [../base]", "transformers: [../base/bomb.yaml]", "patches: [{patch: \"BOMB\"}]"})
    void anExplosionOfAliasesIsRefusedBeforeKustomizeIsStarted(String kustomization) throws IOException {
        var bomb = new StringBuilder("a0: &a0 x\n");
        for (int i = 1; i < 10; i++) {
            bomb.append("a%d: &a%d [%s]\n".formatted(i, i, ("*a" + (i - 1) + ",").repeat(9)));
        }
        write("base/bomb.yaml", bomb.toString());
        write("base/kustomization.yaml", "resources: [bomb.yaml]");
        write(
                "app/kustomization.yaml",
                kustomization.replace("BOMB", bomb.toString().replace("\n", "\\n")));

        write("bin/kustomize", "#!/bin/sh\n: >\"$0.started\"\n");
        assertThat(folder.resolve("bin/kustomize").toFile().setExecutable(true)).isTrue();
        var withKustomize = new ManifestReader(false, Map.of("PATH", folder + "/bin"), warnings, new Cancellation());

        assertThatThrownBy(() -> withKustomize.directory(folder + "/app"))
                .hasMessageContaining("aliases expand to more than the limit");
        assertThat(folder.resolve("bin/kustomize.started")).doesNotExist();
    }

    private List<Manifest> files(String... sources) {
        return reader.group(List.of(sources), Json.ABSENT, List.of());
    }

    private List<Manifest> inline(Json yaml) {
        return reader.group(List.of(), yaml, List.of());
    }

    private String write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text).toString();
    }

    private static String configMap(String name) {
        return "{apiVersion: v1, kind: ConfigMap, metadata: {name: " + name + "}}\n";
    }

    private static List<String> names(List<Manifest> manifests) {
        return manifests.stream()
                .map(manifest -> manifest.object().text("metadata", "name"))
                .toList();
    }
}
