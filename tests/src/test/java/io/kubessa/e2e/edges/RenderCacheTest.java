package io.kubessa.e2e.edges;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kubessa.common.Json;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Toolchain;
import io.kubessa.support.Gzip;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kind of input changes behind the cache, and the render must follow. */
class RenderCacheTest {
    private static final String SETTINGS = configMap("settings", "{colour: red}") + "\n";
    private static final String PATCH = configMap("settings", "{patched: red}") + "\n";

    private final Sources sources = new Sources();
    private final Path builds = sources.write("builds", "");
    private final Path wrapper = sources.folder.resolve("bin/kustomize");

    @BeforeEach
    void countBuilds() {
        sources.write("bin/version", "v5\n");
        sources.write("bin/kustomize", """
#!/bin/sh
if [ "$1" = version ]; then exec cat "${0%%/*}/version"; fi
echo >>'%s'
exec '%s' "$@"
""".formatted(builds, Toolchain.kubernetes("kustomize")));
        assertThat(wrapper.toFile().setExecutable(true)).isTrue();
        sources.env.put("PATH", wrapper.getParent() + ":" + sources.env.get("PATH"));
        sources.write("app/settings.yaml", SETTINGS);
    }

    static Stream<Arguments> inputs() {
        String listed = "resources: [settings.yaml]\n";
        return Stream.of(
                Arguments.of(listed, "settings.yaml", SETTINGS),
                Arguments.of(listed, "kustomization.yaml", listed + "nameSuffix: -red\n"),
                Arguments.of(
                        "resources: [../base]\n", "../base/kustomization.yaml", "configMapGenerator: [{name: red}]\n"),
                Arguments.of("bases: [../base]\n", "../base/kustomization.yaml", "configMapGenerator: [{name: red}]\n"),
                Arguments.of(
                        listed + "components: [part]\n",
                        "part/kustomization.yaml",
                        "{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, nameSuffix: -red}\n"),
                Arguments.of(listed + "patches: [{path: patch.yaml}]\n", "patch.yaml", PATCH),
                Arguments.of(listed + "patchesStrategicMerge: [patch.yaml]\n", "patch.yaml", PATCH),
                Arguments.of(
                        listed
                                + "patchesJson6902: [{path: patch.yaml, target: {version: v1, kind: ConfigMap, name: settings}}]\n",
                        "patch.yaml",
                        "- {op: add, path: /data/more, value: red}\n"),
                Arguments.of(
                        listed + "replacements: [{path: copy.yaml}]\n",
                        "copy.yaml",
                        "source: {kind: ConfigMap}\ntargets: [{select: {kind: ConfigMap}, fieldPaths: [data.red], options: {create: true}}]\n"),
                Arguments.of(
                        listed + "namePrefix: my-\nconfigurations: [fields.yaml]\n",
                        "fields.yaml",
                        "namePrefix: [{path: data/red, create: true}]\n"),
                Arguments.of("configMapGenerator: [{name: a, files: [notes.txt]}]\n", "notes.txt", "red"),
                Arguments.of("secretGenerator: [{name: a, files: [key=notes.txt]}]\n", "notes.txt", "red"),
                Arguments.of("secretGenerator: [{name: a, envs: [.env]}]\n", ".env", "# Colours\nCOLOUR=red\n"));
    }

    @ParameterizedTest
    @MethodSource("inputs")
    void aChangedFileIsBuiltAgain(String kustomization, String file, String text) {
        sources.write("app/kustomization.yaml", kustomization);
        sources.write("app/" + file, text);
        List<Json> first = sources.directory("app");
        assertThat(sources.directory("app")).isEqualTo(first);
        assertThat(builds()).isEqualTo(1);

        sources.write("app/" + file, text.replace("red", "tan"));

        assertThat(sources.directory("app"))
                .isNotEqualTo(first)
                .isEqualTo(sources.asKustomizeBuilds(sources.folder.resolve("app")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "transformers: [prefix.yaml]",
                "Patches: [{path: patch.yaml}]",
                "patches: [{Path: patch.yaml}]",
                "configMapGenerator: [{name: a, envs: [bare.env]}]"
            })
    void aBuildThatMayReadMoreThanIsKnownIsNeverKept(String field) {
        sources.write("app/kustomization.yaml", "resources: [settings.yaml]\n" + field + "\n");
        sources.write("app/patch.yaml", PATCH);
        sources.write("app/bare.env", "HOME\n");
        sources.write(
                "app/prefix.yaml",
                "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, path: patch.yaml}\n");

        assertThat(sources.directory("app")).isEqualTo(sources.directory("app"));
        assertThat(builds()).isEqualTo(2);
    }

    @Test
    void anotherProgramOtherVariablesAndADamagedEntryEachMeanABuild() throws IOException {
        sources.write("app/kustomization.yaml", "resources: [settings.yaml]\n");
        sources.directory("app");
        sources.write("bin/version", "v6\n");
        sources.directory("app");
        sources.env.put("KUSTOMIZE_ENABLE_MANAGEDBY_LABEL", "on");
        List<Json> labelled = sources.directory("app");
        Files.write(entry(), new byte[20]);

        assertThat(sources.directory("app")).isEqualTo(labelled);
        assertThat(builds()).isEqualTo(4);
    }

    @Test
    void aLinkThatLeadsElsewhereIsFollowed() throws IOException {
        sources.write("app/kustomization.yaml", "resources: [current]\n");
        List.of("one", "two")
                .forEach(name ->
                        sources.write(name + "/kustomization.yaml", "configMapGenerator: [{name: " + name + "}]\n"));
        Path link = Files.createSymbolicLink(sources.folder.resolve("app/current"), sources.folder.resolve("one"));
        sources.directory("app");
        Files.delete(link);
        Files.createSymbolicLink(link, sources.folder.resolve("two"));

        assertThat(sources.directory("app").get(0).text("metadata", "name")).startsWith("two");
    }

    @Test
    void anEntryKeepsItsWarningsAndCannotBeReadWithoutTheFiles() throws IOException {
        sources.write("app/kustomization.yaml", "resources: [settings.yaml, blank.yaml]\n");
        sources.write("app/blank.yaml", "\n");
        sources.directory("app");
        sources.directory("app");

        assertThat(builds()).isEqualTo(1);
        assertThat(sources.warnings).hasSize(2).allMatch(warning -> warning.contains("blank.yaml: is empty"));
        assertThat(Files.getPosixFilePermissions(entry())).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        byte[] stored = Files.readAllBytes(entry());
        assertThat(new String(stored, StandardCharsets.ISO_8859_1)).doesNotContain("colour");
        assertThatThrownBy(() -> Gzip.unpack(Arrays.copyOfRange(stored, 12, stored.length), "entry"))
                .hasMessageContaining("not whole gzip");
    }

    private long builds() {
        return Scratch.read(builds).lines().count();
    }

    private Path entry() throws IOException {
        try (Stream<Path> entries = Files.list(sources.folder.resolve(".cache/kubessa/renders"))) {
            return entries.findFirst().orElseThrow();
        }
    }
}
