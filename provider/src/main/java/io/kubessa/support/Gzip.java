package io.kubessa.support;

import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The compression of archives and release records. */
public final class Gzip {
    private Gzip() {}

    public static byte[] pack(byte[] plain) {
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write(plain);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    public static byte[] unpack(byte[] packed, String source) {
        try (var in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            return YamlFile.bytes(in, source);
        } catch (IOException e) {
            throw new UserError(source + " is damaged: it is not whole gzip data. Fetch or make it again.");
        }
    }
}
