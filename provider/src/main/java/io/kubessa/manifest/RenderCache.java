package io.kubessa.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.common.Json;
import io.kubessa.common.JsonText;
import io.kubessa.common.UserError;
import io.kubessa.support.Digest;
import io.kubessa.support.Gzip;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Keeps the last render of one directory. A render can hold Secrets, so it is encrypted under a digest of all that went
 * into it: only who has those files can read it, and after any change it no longer opens.
 */
record RenderCache(Path file) {
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;
    private static final Duration KEPT_FOR = Duration.ofDays(30);

    /** In the folder that the launcher uses too. */
    static Optional<RenderCache> of(String directory, Map<String, String> env) {
        return Stream.of(
                        Map.entry("KUBESSA_CACHE", "renders"),
                        Map.entry("XDG_CACHE_HOME", "kubessa/renders"),
                        Map.entry("HOME", ".cache/kubessa/renders"))
                .filter(place -> !env.getOrDefault(place.getKey(), "").isEmpty())
                .findFirst()
                .map(place ->
                        new RenderCache(Path.of(env.get(place.getKey()), place.getValue(), Digest.of(directory, 32))));
    }

    Optional<Json> read(String inputs) {
        try {
            byte[] stored = Files.readAllBytes(file);
            if (stored.length < NONCE_BYTES + TAG_BITS / Byte.SIZE) {
                return Optional.empty();
            }
            byte[] packed = cipher(Cipher.DECRYPT_MODE, inputs, Arrays.copyOf(stored, NONCE_BYTES))
                    .doFinal(stored, NONCE_BYTES, stored.length - NONCE_BYTES);
            return Optional.of(JsonText.parse(Gzip.unpack(packed, file.toString())));
        } catch (IOException | GeneralSecurityException | UserError missingOrStale) {
            return Optional.empty();
        }
    }

    void write(String inputs, Json render) {
        byte[] nonce = new byte[NONCE_BYTES];
        new SecureRandom().nextBytes(nonce);
        Path folder = file.resolveSibling("");
        try {
            // A temporary file is its owner's alone, and no other run meets it half written.
            Path fresh = Files.createTempFile(Files.createDirectories(folder), "", "");
            Files.write(fresh, nonce);
            Files.write(
                    fresh,
                    cipher(Cipher.ENCRYPT_MODE, inputs, nonce)
                            .doFinal(Gzip.pack(JsonText.print(render).getBytes(UTF_8))),
                    StandardOpenOption.APPEND);
            Files.move(fresh, file, StandardCopyOption.ATOMIC_MOVE);
            removeOldEntries(folder);
        } catch (IOException | GeneralSecurityException e) {
            // Without a cache the next run only takes longer.
        }
    }

    private static void removeOldEntries(Path folder) throws IOException {
        long oldest = Instant.now().minus(KEPT_FOR).toEpochMilli();
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path entry : entries.filter(
                            each -> each.getFileName().toString().matches("[0-9a-f]+")
                                    && each.toFile().lastModified() < oldest)
                    .toList()) {
                Files.deleteIfExists(entry);
            }
        }
    }

    private static Cipher cipher(int mode, String inputs, byte[] nonce) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(
                mode,
                new SecretKeySpec(Digest.sha256(inputs.getBytes(UTF_8)), "AES"),
                new GCMParameterSpec(TAG_BITS, nonce));
        return cipher;
    }
}
