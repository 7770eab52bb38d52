package io.kubessa.sdk;

import com.pulumi.core.Output;
import com.pulumi.core.annotations.Export;
import com.pulumi.resources.CustomResource;
import com.pulumi.resources.CustomResourceOptions;
import io.kubessa.common.SdkContract;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A Helm release: one resource that runs the chart's hooks, and that {@code helm list} and {@code helm rollback} work on. */
@SuppressWarnings("NullAway.Init") // Pulumi's constructor sets the exported fields.
public final class Release extends CustomResource {
    @Export(name = "name", refs = String.class)
    private Output<String> name;

    @Export(name = "namespace", refs = String.class)
    private Output<String> namespace;

    @Export(name = "status", refs = Object.class)
    private Output<Object> status;

    @Export(name = "resourceNames", refs = Object.class)
    private Output<Object> resourceNames;

    /**
     * What {@code helm list} says of a release.
     *
     * @param status such as {@code deployed}
     * @param chart the chart's name
     * @param version the chart's version
     */
    public record Status(
            String name,
            String namespace,
            int revision,
            String status,
            String chart,
            String version,
            String appVersion) {}

    /** Declares a release. */
    public Release(String name, ReleaseArgs args) {
        this(name, args, null);
    }

    /** Declares a release with resource options. */
    public Release(String name, ReleaseArgs args, @Nullable CustomResourceOptions options) {
        this(name, new ReleaseInputs(name, args, options));
    }

    private Release(String name, ReleaseInputs inputs) {
        super(SdkContract.RELEASE, name, inputs, inputs.options);
    }

    /** The release's name in Helm. */
    public Output<String> name() {
        return name;
    }

    /** The release's namespace. */
    public Output<String> namespace() {
        return namespace;
    }

    /** The latest revision. It is unknown in a preview that installs or changes the release. */
    public Output<Status> status() {
        return status.applyValue(given -> {
            var fields = Models.tree(given, "The release's status");
            return new Status(
                    fields.path("name").asString(""),
                    fields.path("namespace").asString(""),
                    fields.path("revision").asInt(0),
                    fields.path("status").asString(""),
                    fields.path("chart").asString(""),
                    fields.path("version").asString(""),
                    fields.path("appVersion").asString(""));
        });
    }

    /** The names of the release's objects, under keys such as {@code Deployment.apps/apps/v1}. It is unknown whenever {@link #status} is. */
    public Output<Map<String, List<String>>> resourceNames() {
        return resourceNames.applyValue(given -> {
            var names = new TreeMap<String, List<String>>();
            Models.tree(given, "The release's objects")
                    .properties()
                    .forEach(kind -> names.put(
                            kind.getKey(),
                            kind.getValue()
                                    .valueStream()
                                    .map(JsonNode::asString)
                                    .toList()));
            return names;
        });
    }
}
