package io.kubessa.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/** Short names for long things. */
public final class Digest {
    private Digest() {}

    /** The first hexadecimal digits of the text's SHA-256. */
    public static String of(String text, int digits) {
        return HexFormat.of().formatHex(sha256(text.getBytes(UTF_8))).substring(0, digits);
    }

    public static byte[] sha256(byte[] bytes) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(bytes);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    public static String random() {
        return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
    }
}
