package io.kubessa.e2e.helm;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.helm.Charts.CHART;
import static io.kubessa.e2e.helm.Charts.RELEASE;
import static io.kubessa.e2e.helm.Charts.template;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Toolchain;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Order(3)
class ChartSourcesTest {
    private static final String PASSWORD = "repository-password";

    @AutoClose
    private final Stack stack = new Stack();

    @AutoClose
    private final ChartServer server = new ChartServer("reader", PASSWORD);

    @ParameterizedTest
    @ValueSource(strings = {"helm", "helm-oldest"})
    void chartsComeFromEveryKindOfSourceAndNoLoginIsLeftBehind(String helm) throws IOException {
        Charts.write(stack, "shop", "{data: {}}");
        template(stack, "shop", "settings", configMap("'{{ .Release.Name }}'", "{version: '{{ .Chart.Version }}'}"));
        Stream.of("1.0.0", "1.1.0", "2.0.0-rc.1").forEach(version -> server.publish(stack, "shop", version));
        stack.write("ca.pem", server.authority());
        String login = "username: reader, password: %s, caFile: ".formatted(stack.secret(PASSWORD));
        String asAsset = login + "{'fn::fileAsset': ca.pem}";
        String url = "https://" + server.host();
        stack.helm(helm, "package", "shop").succeeded();
        stack.helm(
                        helm,
                        "repo",
                        "add",
                        "mine",
                        url,
                        "--username=reader",
                        "--password=" + PASSWORD,
                        "--ca-file=" + stack.folder().resolve("ca.pem"))
                .succeeded();
        stack.write(
                "parent/Chart.yaml",
                "{apiVersion: v2, name: parent, version: 1.0.0, dependencies: [{name: shop, version: '~1.0', repository: '%s'}, {name: base, version: 1.0.0, repository: 'file://../base'}]}"
                        .formatted(url));
        Charts.write(stack, "base", "{data: {version: base}}");

        stack.declare("archive", CHART, "{chart: shop-1.0.0.tgz}");
        stack.declare("newest", CHART, "{chart: shop, repositoryOpts: {repo: '%s', %s}}".formatted(url, asAsset));
        stack.declare(
                "address",
                CHART,
                "{chart: '%s/shop-1.0.0.tgz?signature=abc', repositoryOpts: {%s}}".formatted(url, asAsset));
        stack.declare("named", CHART, "{chart: mine/shop, devel: true}");
        stack.declare(
                "registry",
                CHART,
                "{chart: 'oci://%s/charts/shop', version: 1.0.0, repositoryOpts: {%s}}"
                        .formatted(helm.equals(Charts.HELM_3) ? server.plainHost() : server.host(), asAsset));
        stack.declare(
                "open",
                CHART,
                "{chart: 'oci://%s/charts/shop', version: '^1', plainHttp: true}".formatted(server.openHost()));
        stack.declare("parent", CHART, "{chart: ./parent, dependencyUpdate: true}");
        stack.declare(
                "release",
                RELEASE,
                "{name: release, chart: shop, version: '~1.0', repositoryOpts: {repo: '%s', %s}}"
                        .formatted(url, login + "ca.pem"));
        Path temporary = Scratch.folder("temporary");
        Path commandLines = temporary.resolve("command-lines");
        stack.env("KUBESSA_JAVA_OPTS", "-Djava.io.tmpdir=" + temporary);
        Path wrapper = Scratch.write(
                Scratch.folder("wrapper").resolve("helm"),
                "#!/bin/sh\necho \"$@\" >> %s\nexec %s/helm \"$@\"\n".formatted(commandLines, Toolchain.folder(helm)));
        assertThat(wrapper.toFile().setExecutable(true)).isTrue();
        stack.env("PATH", wrapper.getParent() + File.pathSeparator + Toolchain.path());
        stack.given();

        assertThat(Stream.of(
                                "archive",
                                "newest",
                                "address",
                                "named",
                                "registry",
                                "open",
                                "parent",
                                "parent-settings",
                                "release")
                        .map(name -> stack.live("configmap/" + name, "data.version")))
                .containsExactly("1.0.0", "1.1.0", "1.0.0", "2.0.0-rc.1", "1.0.0", "1.1.0", "1.0.0", "base", "1.0.0");
        assertThat(stack.folder().resolve("parent/charts")).doesNotExist();
        assertThat(Scratch.read(commandLines)).contains("pull").doesNotContain(PASSWORD, "signature");
        try (Stream<Path> left = Files.list(temporary)) {
            assertThat(left).noneMatch(file -> file.getFileName().toString().startsWith("kubessa-helm"));
        }
    }

    @Test
    void anExactVersionNeedsNeitherHelmNorItsRepositoryAndAWrongLoginIsNamed() {
        Charts.write(stack, "shop", "{data: {a: b}}");
        server.publish(stack, "shop", "1.0.0");
        stack.write("ca.pem", server.authority());
        Declared shop = stack.declare(
                "shop",
                RELEASE,
                "{name: shop, chart: shop, version: 1.0.0, repositoryOpts: {repo: 'https://%s', username: reader, password: %s, caFile: ca.pem}}"
                        .formatted(server.host(), stack.secret("wrong-password")));
        assertThat(stack.tryPreview().failed().output())
                .contains("The chart https://" + server.host() + "/shop cannot be fetched", "401");

        shop.set("repositoryOpts.password", PASSWORD);
        stack.given();
        assertThat(Scratch.read(stack.stateFile())).doesNotContain(PASSWORD);
        server.close();
        stack.env("PATH", Toolchain.folder("pulumi").toString());
        stack.patchAs("kubectl-edit", "configmap/shop-settings", "{data: {a: c}}");
        assertThat(stack.up().changes()).containsExactly("update shop");
        stack.destroy();
    }
}
