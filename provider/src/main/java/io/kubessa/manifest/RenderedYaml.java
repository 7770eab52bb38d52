package io.kubessa.manifest;

import io.kubessa.common.Annotation;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.YamlText;
import io.kubessa.kinds.SecretData;
import java.util.List;
import java.util.function.UnaryOperator;

/** Objects as multi-document YAML, each under a comment that says where it came from. */
public final class RenderedYaml {
    private static final String LAST_APPLIED = Annotation.LAST_APPLIED.key();

    private RenderedYaml() {}

    /** Hides each value that is marked secret, and a Secret's contents. Keys stay readable. */
    public static String masked(List<Manifest> manifests) {
        return print(manifests, RenderedYaml::mask);
    }

    public static String inClear(List<Manifest> manifests) {
        return print(manifests, UnaryOperator.identity());
    }

    private static String print(List<Manifest> manifests, UnaryOperator<Json> shown) {
        var text = new StringBuilder();
        for (Manifest manifest : manifests) {
            // A line break in a file's name must not end the comment.
            String origin = manifest.origin().replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ");
            text.append("---\n# Source: ")
                    .append(origin)
                    .append('\n')
                    .append(YamlText.print(shown.apply(manifest.object())));
        }
        return text.toString();
    }

    private static Json mask(Json object) {
        Json marked = SecretData.mark(object.asObj());
        if (SecretData.isSecret(object)) {
            // A Secret that was exported from a cluster repeats its contents in this annotation.
            marked = marked.rewrite(part ->
                    part instanceof Obj obj ? obj.with(LAST_APPLIED, Json.secret(obj.get(LAST_APPLIED))) : part);
        }
        return marked.rewrite(part -> part instanceof Json.Secret ? SecretLeaves.eachLeaf(part) : part)
                .rewrite(part -> part instanceof Json.Secret ? YamlText.MASK : part);
    }
}
