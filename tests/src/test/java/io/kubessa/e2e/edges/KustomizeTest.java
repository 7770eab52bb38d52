package io.kubessa.e2e.edges;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.kubessa.common.Json;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Toolchain;
import io.kubessa.manifest.ManifestReader;
import io.kubessa.support.Cancellation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class KustomizeTest {
    private static final String DEPLOYMENT = """
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              template:
                spec:
                  containers:
                  - {name: web, image: "shop:1"}
                  - {name: sidecar, image: "proxy:1"}
            """;
    private static final String SECRET =
            "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData:\n  password: hunter2\n";

    private final Sources sources = new Sources();

    @Test
    void overlaysRenderAsAloneBesideADirectoryWithItsOwnSchema() {
        base("base");
        List<String> names = List.of("schema", "a", "b", "c", "d");
        for (String name : names) {
            sources.write(
                    name + "/kustomization.yaml",
                    """
                    resources: [../base]
                    patches:
                    - patch: |
                        apiVersion: apps/v1
                        kind: Deployment
                        metadata: {name: web}
                        spec: {template: {spec: {containers: [{name: web, args: [%s]}]}}}
                    """.formatted(name) + (name.equals("schema") ? "openapi: {path: schema.json}\n" : ""));
        }
        sources.write("schema/schema.json", "{\"definitions\": {}}");
        List<Path> folders = names.stream().map(sources.folder::resolve).toList();
        List<List<Json>> alone =
                folders.stream().map(sources::asKustomizeBuilds).toList();
        assertThat(alone).extracting(objects -> containers(objects).size()).containsExactly(1, 2, 2, 2, 2);

        ManifestReader reader = sources.reader();
        assertThat(together(folders, folder -> Sources.objects(reader.directory(folder.toString()))))
                .isEqualTo(alone);
        assertThat(together(folders, folder -> List.<Json>copyOf(reader.legacyDirectory(folder.toString()))))
                .isEqualTo(alone);
    }

    @Test
    void aRemoteAddressIsFetchedAtItsRef() throws IOException {
        base("repository/deploy");
        git("init");
        git("add", ".");
        git("commit", "-m", "One");
        git("tag", "v1");
        sources.write("repository/deploy/web.yaml", DEPLOYMENT.replace("shop:1", "shop:2"));
        git("commit", "-am", "Two");
        try (var server = new GitServer(sources.folder.resolve("repository"))) {
            String address = server.address() + "//deploy";
            assertThat(remoteImage(address + "?ref=v1")).isEqualTo("shop:1");
            assertThat(remoteImage(address)).isEqualTo("shop:2");
            assertThatThrownBy(() -> remoteImage(address.replace("://", "://me:hunter2@") + "?ref=v9"))
                    .hasMessageContainingAll(address + "?ref=v9", "couldn't find remote ref v9")
                    .hasMessageNotContaining("hunter2");
        }
    }

    @Test
    void kubectlStandsInWhereKustomizeIsMissing() throws IOException {
        base("-odd & $HOME");
        Path bin = Scratch.folder("bin");
        Files.createSymbolicLink(bin.resolve("kubectl"), Path.of(Toolchain.kubernetes("kubectl")));
        sources.env.put("PATH", bin.toString());
        assertThat(containers(sources.directory("-odd & $HOME"))).hasSize(2);
        assertThat(new ManifestReader(true, sources.env, sources, new Cancellation())
                        .directory(sources.folder + "/-odd & $HOME"))
                .hasSize(1);
    }

    @Test
    void onlyTheV1DirectoryKeepsTheLoadRestrictions() {
        base("base");
        sources.write("app/kustomization.yaml", "resources: [../base/web.yaml]");
        assertThat(sources.directory("app")).hasSize(1);
        assertThatThrownBy(() -> sources.reader().legacyDirectory(sources.folder + "/app"))
                .hasMessageContaining("is not in or below");
    }

    @Test
    void execPluginsRunOnlyWhenTurnedOn() {
        sources.write("app/kustomization.yaml", "generators: [generator.yaml]");
        sources.write("app/generator.yaml", """
                apiVersion: example.com/v1
                kind: Generator
                metadata:
                  name: g
                  annotations: {config.kubernetes.io/function: "exec: {path: ./generate}"}
                """);
        sources.write("app/generate", "#!/bin/sh\ntouch ran\ncat <<END\n" + DEPLOYMENT + "END\n")
                .toFile()
                .setExecutable(true);
        assertThatThrownBy(() -> sources.directory("app")).hasMessageContaining("KUBESSA_ENABLE_KUSTOMIZE_PLUGINS");
        assertThat(sources.folder.resolve("app/ran")).doesNotExist();
        assertThat(new ManifestReader(true, sources.env, sources, new Cancellation())
                        .directory(sources.folder + "/app"))
                .hasSize(1);
        assertThat(sources.folder.resolve("app/ran")).exists();
    }

    @Test
    void warningsAndErrorsArriveWhole() {
        base("base");
        sources.write("app/kustomization.yaml", "bases: [../base]");
        sources.directory("app");
        assertThat(sources.warnings).singleElement().asString().contains(sources.folder + "/app", kustomizeSays("app"));
        sources.write("app/kustomization.yaml", "resources: [missing.yaml]");
        assertThatThrownBy(() -> sources.directory("app")).hasMessageContaining(kustomizeSays("app"));
    }

    @Test
    void objectsNeverVanishQuietly() {
        sources.write("app/kustomization.yaml", "resources: [a.yaml, b.yaml]");
        sources.write("app/a.yaml", "");
        sources.write("app/b.yaml", "");
        assertThatThrownBy(() -> sources.directory("app")).hasMessageContaining("app: holds no objects");
        sources.warnings.clear();
        sources.write("app/a.yaml", DEPLOYMENT);
        assertThat(sources.directory("app")).hasSize(1);
        assertThat(sources.warnings).singleElement().asString().contains("b.yaml: is empty");
    }

    static Stream<Arguments> faults() {
        String file = "resources: [f]\n";
        return Stream.of(
                arguments("resources:\n\t- f\n", SECRET, "kustomization.yaml:2: a tab indents"),
                arguments(file, SECRET.replace("  password", "\u00A0\u00A0password"), "f:5: a no-break"),
                arguments(
                        file,
                        (SECRET + "---\n" + DEPLOYMENT).replace('\n', '\r'),
                        "f:7: lines end in a bare carriage return"),
                arguments(file, SECRET.replace("hunter2", "{{ hunter2 }}"), "f:5: this looks like a template"),
                arguments(file, SECRET + "  2024: hunter2\n", "f:6."),
                arguments(file, SECRET + "  password: hunter2\n", "already defined at line 5"),
                arguments("secretGenerator: [{name: a, files: [password=hunter2]}]", "", "belongs under literals"),
                arguments("secretGenerator: [{name: a, envs: [password=hunter2]}]", "", "belongs under literals"),
                arguments("secretGenerator: [{name: a, envs: [gone.env]}]", "", "app/gone.env: no such file"),
                arguments(
                        "secretGenerator: [{name: a, behavior: merge, literals: [a=hunter2]}]",
                        "",
                        "Name:\"a\", Namespace:\"\"} does not exist"),
                arguments(file + "namespace: a,b\nnamePrefix: x", SECRET, "has a comma in it"),
                arguments(
                        file,
                        SECRET.replace("hunter2", "\"hunter2\\ud83d\\ude00\""),
                        "line 5: found invalid Unicode character escape code"),
                arguments("resourcez: [f]", SECRET, "unknown field \"resourcez\""),
                arguments("resources: [f, ./f]", SECRET, "already registered id: Secret.v1.[noGrp]/db.[noNs]"),
                arguments(
                        file
                                + "patches: [{target: {kind: Secret}, patch: '- {op: replace, path: /x/y, value: hunter2}'}]",
                        SECRET,
                        "doc is missing path: /x/y"),
                arguments(file, SECRET + "...\n" + DEPLOYMENT, "f:7: "),
                arguments(file, SECRET.replace("hunter2", "*hunter2"), "unknown anchor"),
                arguments(file, SECRET.replace("hunter2", "!!int hunter2"), "cannot decode"),
                arguments(file, SECRET + "--- hunter2\n", "invalid document separator"),
                arguments(file, SECRET.replace("name: db", "annotations: {a: hunter2}"), "missing metadata.name"),
                arguments("secretGenerator: [{name: a, literals: [a=hunter2, hunter2]}]", "", "expected key=value"),
                arguments("secretGenerator: [{name: a, files: [a=b=hunter2]}]", "", "contains '='"),
                arguments(
                        file + "patches: [{patch: 'stringData: {a: hunter2}'}]",
                        SECRET,
                        "unable to parse SM or JSON patch"),
                arguments(file + "patches: [{path: p}]", SECRET, "path: p"),
                arguments(file + "patchesStrategicMerge: [\"stringData:\\n  a: hunter2\\n\"]", SECRET, "no such file"),
                arguments(file + "patchesStrategicMerge: ['stringData: {a: hunter2}']", SECRET, "no such file"),
                arguments(file + replacing("fieldPath: stringData.password.x"), SECRET, "wrong node kind"),
                arguments(
                        file + replacing("fieldPath: stringData.password, options: {delimiter: ':', index: 4}"),
                        SECRET,
                        "out of bounds"));
    }

    @ParameterizedTest(name = "{2}")
    @MethodSource("faults")
    void aFaultIsExplainedWithoutTheSecretNearIt(String kustomization, String file, String cause) {
        sources.write("app/kustomization.yaml", kustomization);
        sources.write("app/f", file);
        assertThatThrownBy(() -> sources.directory("app"))
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aFileThatKustomizeWouldReadInPartIsRefused() throws IOException {
        sources.write("app/kustomization.yaml", "resources: [f]");
        String json = "{\"apiVersion\": \"v1\", \"kind\": \"ConfigMap\", \"metadata\": {\"name\": \"%s\"}}\n";
        List<byte[]> files = List.of(
                ("\uFEFF" + SECRET + "---\n" + DEPLOYMENT).getBytes(UTF_16LE),
                (SECRET + "...\n" + DEPLOYMENT).getBytes(UTF_8),
                (json.formatted("a") + json.formatted("b")).getBytes(UTF_8),
                (SECRET.indent(2) + DEPLOYMENT).getBytes(UTF_8));
        for (byte[] file : files) {
            Files.write(sources.folder.resolve("app/f"), file);

            assertThat(sources.asKustomizeBuilds(sources.folder.resolve("app"))).hasSize(1);
            assertThatThrownBy(() -> sources.directory("app")).hasMessageMatching(".*app/f:\\d+: .*");
        }
    }

    @Test
    void aBadByteInAnEnvFileShowsNeitherTheLineNorItsBytes() throws IOException {
        sources.write("app/kustomization.yaml", "secretGenerator: [{name: a, envs: [.env]}]");
        Files.writeString(sources.folder.resolve("app/.env"), "A=hunter2é\n", ISO_8859_1);
        assertThatThrownBy(() -> sources.directory("app"))
                .hasMessageContainingAll(".env", "invalid utf8")
                .hasMessageNotContainingAny("hunter2", "104 117 110");
    }

    private static String replacing(String source) {
        return "replacements: [{source: {kind: Secret, " + source
                + "}, targets: [{select: {kind: Secret}, fieldPaths: [x]}]}]";
    }

    private static List<List<Json>> together(List<Path> folders, Function<Path, List<Json>> render) {
        var renders = folders.stream()
                .map(folder ->
                        CompletableFuture.supplyAsync(() -> render.apply(folder), task -> new Thread(task).start()))
                .toList();
        return renders.stream().map(CompletableFuture::join).toList();
    }

    private void base(String name) {
        sources.write(name + "/kustomization.yaml", "resources: [web.yaml]");
        sources.write(name + "/web.yaml", DEPLOYMENT);
    }

    private String kustomizeSays(String name) {
        String said = sources.run(
                        "",
                        Toolchain.kubernetes("kustomize"),
                        "build",
                        "--load-restrictor=LoadRestrictionsNone",
                        sources.folder + "/" + name)
                .stderr()
                .strip();
        assertThat(said).isNotEmpty();
        return said;
    }

    private String remoteImage(String address) {
        return containers(Sources.objects(sources.reader().directory(address)))
                .get(0)
                .text("image");
    }

    private void git(String... arguments) {
        Stream<String> git =
                Stream.of("git", "-C", "repository", "-c", "user.name=Test", "-c", "user.email=test@example.com");
        sources.run("", Stream.concat(git, Stream.of(arguments)).toArray(String[]::new))
                .succeeded();
    }

    private static List<Json> containers(List<Json> objects) {
        return objects.get(0).get("spec", "template", "spec", "containers").items();
    }
}
