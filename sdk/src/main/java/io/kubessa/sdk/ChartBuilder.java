package io.kubessa.sdk;

import com.pulumi.asset.RemoteAsset;
import com.pulumi.asset.StringAsset;
import com.pulumi.core.Output;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Sets the arguments that a {@link Chart} and a {@link Release} share: where the chart is, and its values.
 *
 * <p>The chart's defaults come first, then each {@link #valuesFile} and {@link #valuesYaml} in order, then each
 * {@link #values} and {@link #value} in order. Maps are merged, and anything else is replaced by what comes later.
 *
 * @param <B> the builder, so that calls can be chained
 */
public sealed interface ChartBuilder<B extends ChartBuilder<B>> permits ChartArgs.Builder, ReleaseArgs.Builder {
    /** Required: a folder or an archive, relative to the Pulumi project, a URL, an {@code oci://} address, or a name in the {@link #repo}. */
    default B chart(String chart) {
        return with("chart", chart);
    }

    /** As {@link #chart(String)}, from an Output. */
    default B chart(Output<String> chart) {
        return with("chart", chart);
    }

    /** A version or a constraint. By default the newest. */
    default B version(String version) {
        return with("version", version);
    }

    /** As {@link #version(String)}, from an Output. */
    default B version(Output<String> version) {
        return with("version", version);
    }

    /** Admits pre-releases. */
    default B devel(boolean on) {
        return with("devel", on);
    }

    /** The address of the repository that has the chart. */
    default B repo(String url) {
        return with("repositoryOpts.repo", url);
    }

    /** As {@link #repo(String)}, from an Output. */
    default B repo(Output<String> url) {
        return with("repositoryOpts.repo", url);
    }

    /** The user at the repository or the registry. */
    default B username(String username) {
        return with("repositoryOpts.username", username);
    }

    /** As {@link #username(String)}, from an Output. */
    default B username(Output<String> username) {
        return with("repositoryOpts.username", username);
    }

    /** The password at the repository or the registry. It is kept secret. */
    default B password(Output<String> password) {
        return with("repositoryOpts.password", password.asSecret());
    }

    /** The file with the authority of the repository's certificate. */
    default B caFile(String path) {
        return with("repositoryOpts.caFile", path);
    }

    /** The file with the client certificate for the repository. */
    default B certFile(String path) {
        return with("repositoryOpts.certFile", path);
    }

    /** The file with the key of that certificate. */
    default B keyFile(String path) {
        return with("repositoryOpts.keyFile", path);
    }

    /** Speaks HTTP to an OCI registry. */
    default B plainHttp(boolean on) {
        return with("plainHttp", on);
    }

    /** Checks the chart's signature. */
    default B verify(boolean on) {
        return with("verify", on);
    }

    /** The file with the public keys to {@link #verify} against. */
    default B keyring(String path) {
        return with("keyring", path);
    }

    /** Fetches the dependencies that the chart lacks. */
    default B dependencyUpdate(boolean on) {
        return with("dependencyUpdate", on);
    }

    /** The release's name. By default the resource's, with a random suffix for a Release. */
    default B name(String name) {
        return with("name", name);
    }

    /** As {@link #name(String)}, from an Output. */
    default B name(Output<String> name) {
        return with("name", name);
    }

    /** The release's namespace, and that of objects that name none. By default the provider's. */
    default B namespace(String namespace) {
        return with("namespace", namespace);
    }

    /** As {@link #namespace(String)}, from an Output. */
    default B namespace(Output<String> namespace) {
        return with("namespace", namespace);
    }

    /** Leaves out the chart's folder {@code crds/}. */
    default B skipCrds(boolean on) {
        return with("skipCrds", on);
    }

    /**
     * Adds values from a map, a record, another class that Jackson can write, or an Output of one. They may hold Outputs
     * and model objects at any depth, and an {@code Asset} in a map stands for its text.
     *
     * <p>A null removes the chart's default, in a record too. Annotate the record with {@code @JsonInclude(NON_NULL)} to
     * have its nulls leave the defaults alone.
     */
    default B values(Object values) {
        return withValues(ChartValues.tree(values, CallSite.here("")));
    }

    /** Adds one value, at a path such as {@code image.tag}. It may be anything that {@link #values} may hold. */
    default B value(String path, @Nullable Object value) {
        return withValues(ChartValues.only(path, ChartValues.tree(value, CallSite.here(""))));
    }

    /** Adds the values of a YAML file: a path, relative to the Pulumi project, or a URL. */
    default B valuesFile(String file) {
        // The engine would report a missing FileAsset itself, and name no resource.
        return withFile(file.matches("(?i)https?://.*") ? new RemoteAsset(file) : file);
    }

    /** Adds the values of YAML text. */
    default B valuesYaml(String yaml) {
        return withFile(new StringAsset(yaml));
    }

    /** As {@link #valuesYaml(String)}, from an Output. If that is secret, so is each value. */
    default B valuesYaml(Output<String> yaml) {
        return withFile(yaml.applyValue(StringAsset::new));
    }

    private B with(String path, Object value) {
        settings().set(path, value);
        return builder();
    }

    private B withValues(JsonNode layer) {
        settings().values().add(layer);
        return builder();
    }

    private B withFile(Object file) {
        settings().inputs().withArrayProperty("valueYamlFiles").add(Models.tree(file, "The chart's values"));
        return builder();
    }

    /** A method that the builders implemented would be public. */
    private ChartSettings settings() {
        Object builder = this;
        return builder instanceof ChartArgs.Builder chart ? chart.settings : ((ReleaseArgs.Builder) builder).settings;
    }

    @SuppressWarnings("unchecked") // Both builders name themselves as B.
    private B builder() {
        return (B) this;
    }
}
