package io.kubessa.helm;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.support.Gzip;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChartFilesTest {
    @ParameterizedTest(name = "{1} with {0}: {2}")
    @CsvSource(delimiter = '|', textBlock = """
            ''          | templates/a.yaml      | true
            ''          | charts/sub/values.yaml | true
            ''          | .git/HEAD             | false
            ''          | templates/.a.yaml.swp | false
            *.bak       | templates/a.bak       | false
            ci/         | ci/values.yaml        | false
            *.lock      | Chart.lock            | true
            ci/         | files/ci              | true
            /notes.txt  | notes.txt             | false
            /notes.txt  | files/notes.txt       | true
            """)
    void onlyAFileOfTheChartChangesItsDigest(String ignored, String file, boolean counts, @TempDir Path chart)
            throws IOException {
        Files.writeString(chart.resolve("Chart.yaml"), "name: a");
        Files.writeString(chart.resolve(".helmignore"), "# A comment\r\n" + ignored + "\r\n");
        String before = ChartFiles.at(chart).digest();
        Files.createDirectories(chart.resolve(file).getParent());
        Files.writeString(chart.resolve(file), "new");

        assertThat(ChartFiles.at(chart).digest().equals(before)).isNotEqualTo(counts);
    }

    @ParameterizedTest(name = "{0} in {1}")
    @CsvSource(delimiter = '|', textBlock = """
            shop                                    | https://me:word@127.0.0.1/charts/ | https://127.0.0.1/charts/shop | true
            shop                                    | stable                            | stable/shop                   | true
            shop                                    | oci://127.0.0.1/charts/           | oci://127.0.0.1/charts/shop   | true
            https://127.0.0.1/shop.tgz?signature=a  | ''                                | https://127.0.0.1/shop.tgz    | false
            src                                     | ''                                | src                           | false
            src                                     | https://127.0.0.1                 | https://127.0.0.1/src         | true
            """)
    void aSourceIsShownWithoutItsLogin(String chart, String repository, String shown, boolean versioned) {
        var source = new ChartSource(
                chart, "", false, new ChartSource.Repository(repository, "", "", "", "", ""), Optional.empty(), false);

        assertThat(source).hasToString(shown);
        assertThat(source.isVersioned()).isEqualTo(versioned);
    }

    @Test
    void anArchiveThatIsPackedAgainKeepsItsDigest() throws IOException {
        assertThat(archive("a", 1000).digest())
                .isEqualTo(archive("a", 9000).digest())
                .isNotEqualTo(archive("b", 1000).digest());
    }

    private static ChartFiles archive(String text, long time) throws IOException {
        return new ChartFiles.Archive(packed(
                "shop/charts/db-1.0.0.tgz",
                packed("db/values.yaml", text.getBytes(StandardCharsets.UTF_8), time),
                time));
    }

    private static byte[] packed(String name, byte[] bytes, long time) throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var tar = new TarArchiveOutputStream(packed)) {
            var entry = new TarArchiveEntry(name);
            entry.setSize(bytes.length);
            entry.setModTime(time);
            tar.putArchiveEntry(entry);
            tar.write(bytes);
            tar.closeArchiveEntry();
        }
        return Gzip.pack(packed.toByteArray());
    }
}
