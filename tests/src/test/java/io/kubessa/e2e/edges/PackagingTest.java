package io.kubessa.e2e.edges;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.JavaProgram;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Toolchain;
import io.kubessa.sdk.Manifest;
import java.io.File;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.PublicKey;
import java.util.stream.Stream;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The jars hold parts of libraries. Other tests have the whole libraries at hand, and would miss what is left out. */
class PackagingTest {
    @ParameterizedTest
    @CsvSource({"RSA, 2048", "EC, 256"})
    void thePluginHasEnoughOfBouncyCastleForOlderKeyFormats(String algorithm, int bits) throws Exception {
        KeyPair keys = Authority.keys(algorithm, bits);
        byte[] pkcs8 = keys.getPrivate().getEncoded();
        byte[] older = PrivateKeyInfo.getInstance(pkcs8).getPrivateKey().getOctets();

        try (var plugin = loaderOf(Stream.of(Toolchain.PLUGIN.resolve("kubessa.jar")))) {
            Method from = plugin.loadClass("io.kubessa.kubeconfig.Pkcs8")
                    .getDeclaredMethod("from", byte[].class, PublicKey.class);
            from.setAccessible(true);
            assertThat(from.invoke(null, older, keys.getPublic())).isEqualTo(pkcs8);
        }
    }

    @Test
    void theSdkReadsYamlWithoutSnakeYamlOrTheCommonModuleOnTheClassPath() throws Exception {
        Stream<Path> others = Stream.of(Scratch.read(Toolchain.ROOT.resolve("sdk/target/classpath.txt"))
                        .strip()
                        .split(File.pathSeparator))
                .map(Path::of)
                .filter(jar -> !jar.getFileName().toString().matches("snakeyaml-\\d.*|kubessa-common.*"));

        try (var program = loaderOf(Stream.concat(Stream.of(JavaProgram.locationOf(Manifest.class)), others))) {
            Object manifest = program.loadClass(Manifest.class.getName())
                    .getMethod("yaml", String.class)
                    .invoke(null, "kind: Widget\nmetadata: {name: w}");
            assertThat(manifest).hasToString("Widget w");
        }
    }

    private static URLClassLoader loaderOf(Stream<Path> jars) {
        URL[] urls =
                jars.map(jar -> Scratch.unchecked(() -> jar.toUri().toURL())).toArray(URL[]::new);
        return new URLClassLoader(urls, ClassLoader.getPlatformClassLoader());
    }
}
