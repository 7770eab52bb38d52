package io.kubessa.await;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.kubessa.common.Json;
import io.kubessa.common.JsonText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The compliance suite of RFC 9535. */
class JsonPathComplianceTest {
    @Test
    void everyValidQuerySelectsWhatTheStandardSays() throws IOException {
        assertThat(cases(false)).hasSizeGreaterThan(400).allSatisfy(test -> {
            Json document = test.get("document");
            Optional<JsonPath> path = JsonPathParser.parse(test.text("selector"));
            assertThat(path).as(test.text("name")).isPresent();
            assertThat(
                            test.get("result").isPresent()
                                    ? List.of(test.get("result"))
                                    : test.get("results").items())
                    .as(test.text("name"))
                    .contains(Json.array(path.orElseThrow().select(document, document).stream()));
        });
    }

    @Test
    void anInvalidQueryIsRefusedUnlessKubectlsDialectHasIt() throws IOException {
        assertThat(cases(true).stream()
                        .map(test -> test.text("selector"))
                        .filter(selector -> JsonPathParser.parse(selector).isPresent()))
                .containsExactlyInAnyOrder(
                        " $",
                        "$ ",
                        "$.&",
                        "$.1",
                        "$[?@==True]",
                        "$[?@==False]",
                        "$[?@==Null]",
                        "$[\"\\'\"]",
                        "$[\"\\?\"]",
                        "$['\\\"']");
    }

    private static List<Json> cases(boolean invalid) throws IOException {
        String corpus = System.getenv().getOrDefault("KUBESSA_CORPUS", "");
        assumeTrue(!corpus.isEmpty(), "KUBESSA_CORPUS does not name a folder with jsonpath/cts.json");
        return JsonText.parse(Files.readAllBytes(Path.of(corpus, "jsonpath", "cts.json"))).get("tests").items().stream()
                .filter(test -> test.flag("invalid_selector") == invalid)
                .toList();
    }
}
