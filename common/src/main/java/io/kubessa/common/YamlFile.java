package io.kubessa.common;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Gets the text out of a file as people save it: UTF-8, or UTF-16 with a byte order mark. */
public final class YamlFile {
    private YamlFile() {}

    public static Path path(String text) {
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw new UserError(text + ": not a usable path (" + e.getReason()
                    + "). If it has letters beyond ASCII, set LC_ALL to a UTF-8 locale.");
        }
    }

    public static String text(Path file) {
        return decode(bytes(file), file.toString());
    }

    public static byte[] bytes(Path file) {
        if (Files.isDirectory(file)) {
            throw new UserError(file + ": this is a directory, and a file is needed here.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            if (Files.size(file) > YamlText.MAX_BYTES) {
                throw tooLarge(file.toString());
            }
            return bytes(in, file.toString());
        } catch (NoSuchFileException e) {
            throw new UserError(file + ": no such file" + lookedIn(file) + ". Check the path.");
        } catch (AccessDeniedException e) {
            throw new UserError(file + ": permission denied. Let this user read the file.");
        } catch (IOException e) {
            throw new UserError(file + ": cannot be read: " + e.getMessage());
        }
    }

    public static byte[] bytes(InputStream in, String source) throws IOException {
        byte[] bytes = in.readNBytes(YamlText.MAX_BYTES);
        if (in.read() >= 0) {
            throw tooLarge(source);
        }
        return bytes;
    }

    /** Words that say where a relative path was looked for, or "" for an absolute one. */
    public static String lookedIn(Path path) {
        return path.isAbsolute() ? "" : " in " + Path.of("").toAbsolutePath();
    }

    /** The text without its byte order mark. Where kubectl would put U+FFFD in silence, this refuses. */
    public static String decode(byte[] bytes, String source) {
        var text = new StringWriter(bytes.length);
        try (var reader = new UnicodeReader(new ByteArrayInputStream(bytes))) {
            reader.transferTo(text);
            return text.toString();
        } catch (IOException e) {
            Charset encoding = encoding(bytes);
            long line = 1
                    + new String(bytes, encoding)
                            .chars()
                            .takeWhile(c -> c != '\uFFFD')
                            .filter(c -> c == '\n')
                            .count();
            throw new UserError(
                    "%s:%d: the text is not valid %s. Save the file as UTF-8.".formatted(source, line, encoding));
        }
    }

    /** The encoding that {@link #decode} reads these bytes in. */
    public static Charset encoding(byte[] bytes) {
        try (var reader = new UnicodeReader(new ByteArrayInputStream(bytes))) {
            // The reader settles on one at its first read, however short.
            var unused = reader.read(new char[0]);
            return Charset.forName(reader.getEncoding());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static UserError tooLarge(String source) {
        return new UserError("%s: larger than the limit of %d MiB for one source. Split it."
                .formatted(source, YamlText.MAX_BYTES >> 20));
    }
}
