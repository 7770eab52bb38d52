package io.kubessa.manifest;

import static java.util.stream.Collectors.joining;

import io.kubessa.common.Json;
import io.kubessa.common.YamlText;
import io.kubessa.support.Messages;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text that helm renders, cut at the comments that name each template. */
public record HelmOutput(List<Section> sections) {
    public static final String HOOK = "helm.sh/hook";

    private static final Pattern START = Pattern.compile("(?m)^(?=---\\r?\\n# Source: )");
    private static final Pattern SOURCE = Pattern.compile("---\\r?\\n# Source: (.*)");
    private static final Pattern IN_CRDS = Pattern.compile("([^/]+/(charts/[^/]+/)*)?crds/.*");

    /** One template's document, or one file of {@code crds/}. */
    public record Section(String source, String text, List<Json> documents) {
        /** Old charts mark their CRDs with the hook crd-install, which Helm now ignores. */
        public boolean isHook() {
            return !isInCrdsFolder()
                    && documents.stream()
                            .anyMatch(object ->
                                    object.get("metadata", "annotations", HOOK).isPresent());
        }

        public boolean isTest() {
            return documents.stream()
                    .anyMatch(object ->
                            object.text("metadata", "annotations", HOOK).matches("(?s)(.*,)?\\s*test.*"));
        }

        public boolean isInCrdsFolder() {
            return IN_CRDS.matcher(source).matches();
        }
    }

    public static HelmOutput parse(String text) {
        return new HelmOutput(START.splitAsStream(text).map(HelmOutput::section).toList());
    }

    public HelmOutput only(Predicate<Section> test) {
        return new HelmOutput(sections.stream().filter(test).toList());
    }

    public String text() {
        return sections.stream().map(Section::text).collect(joining());
    }

    /** The objects, each with its template as its origin. */
    public List<Manifest> manifests(Messages messages) {
        var found = new ManifestCollector(messages);
        sections.forEach(section -> section.documents().forEach(document -> found.add(document, section.source())));
        return found.manifests();
    }

    /** Whether the object asks to outlive its release. */
    public static boolean isKept(Json object) {
        return object.text("metadata", "annotations", "helm.sh/resource-policy")
                .strip()
                .equalsIgnoreCase("keep");
    }

    private static Section section(String text) {
        Matcher comment = SOURCE.matcher(text);
        String source = comment.lookingAt() ? comment.group(1) : "the post-renderer's output";
        return new Section(
                source,
                text,
                YamlText.read(text, source + " (as rendered)").stream()
                        .map(YamlText.Document::value)
                        .toList());
    }
}
