package io.kubessa.component;

import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.JsonText;
import io.kubessa.common.UserError;
import io.kubessa.helm.ChartSource;
import io.kubessa.helm.Helm;
import io.kubessa.helm.Rendering;
import io.kubessa.manifest.Assets;
import io.kubessa.manifest.ChartAnalysis;
import io.kubessa.manifest.ChartInputs;
import io.kubessa.manifest.HelmOutput;
import io.kubessa.run.ProviderContext;
import io.kubessa.support.Messages;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/** The function that the official SDKs call for {@code helm.v3.Chart}. As there, {@code lookup} finds nothing. */
record HelmTemplateFunction(ProviderContext context, Messages messages) {
    static final String TOKEN = "kubernetes:helm:template";

    Obj template(Obj arguments) {
        Obj options = options(arguments);
        Obj fetch = withLowerCaseKeys(options.get("fetch_opts"));
        if (ChartSource.isAddress(options.text("repo"))) {
            throw new UserError("The input repo of a Chart is the name of a repository. Give a URL as fetchOpts.repo.");
        }
        String named = options.text("repo").isEmpty()
                ? options.text("chart")
                : options.text("repo") + "/" + options.text("chart");
        Obj repository = Obj.EMPTY
                .with("repo", options.text("path").isEmpty() ? fetch.get("repo") : Json.ABSENT)
                .with("username", fetch.get("username"))
                .with("password", fetch.get("password"))
                .with("caFile", fetch.get("ca_file"))
                .with("certFile", fetch.get("cert_file"))
                .with("keyFile", fetch.get("key_file"));
        ChartSource source = ChartInputs.source(
                fetch.with("chart", options.text("path").isEmpty() ? named : options.text("path"))
                        .with(
                                "version",
                                options.text("version").isEmpty() ? fetch.text("version") : options.text("version"))
                        .with("repositoryOpts", repository),
                new Assets(context.settings().env(), context.cancellation()),
                context.secrets());
        ChartInputs.requireReleaseName(options.text("release_name"));
        String namespace = options.text("namespace");
        Helm helm = context.helm();
        var rendering = new Rendering(
                helm.dependencies().complete(helm.fetcher().fetch(source), source, false),
                options.text("release_name"),
                namespace.isEmpty() ? "default" : namespace,
                options.get("values").asObj(),
                Optional.empty(),
                flags(options));
        String text = HelmOutput.parse(helm.renderer().template(rendering))
                .only(section -> !section.isTest() || options.flag("include_test_hook_resources"))
                .text();
        Obj decoded = new V1ComponentFunctions(context, messages)
                .decode(Obj.EMPTY.with("text", text).with("defaultNamespace", namespace));
        return decoded.with(
                "result",
                Json.array(decoded.get("result").items().stream()
                        .map(object -> ChartAnalysis.markSecrets(object.asObj(), List.of(), context.secrets()))));
    }

    private List<String> flags(Obj options) {
        List<String> given =
                options.get("api_versions").items().stream().map(Json::text).toList();
        ClusterView.Capabilities served = options.text("kube_version").isEmpty() || given.isEmpty()
                ? capabilities()
                : ClusterView.Capabilities.UNKNOWN;
        String version = options.text("kube_version").isEmpty() ? served.version() : options.text("kube_version");
        return Stream.of(
                        options.flag("skip_crd_rendering") ? Stream.<String>empty() : Stream.of("--include-crds"),
                        version.isEmpty() ? Stream.<String>empty() : Stream.of("--kube-version=" + version),
                        (given.isEmpty() ? served.apis() : given).stream().map(api -> "--api-versions=" + api))
                .flatMap(part -> part)
                .toList();
    }

    /** The cluster may not exist yet. If the stack has objects on it, their own previews fail. */
    private ClusterView.Capabilities capabilities() {
        try {
            return context.rendersOnly()
                    ? ClusterView.Capabilities.UNKNOWN
                    : context.cluster().capabilities();
        } catch (UserError e) {
            messages.warnOnce(
                    "capabilities",
                    "Charts are rendered with Helm's default capabilities, since the cluster's cannot be read: "
                            + e.getMessage());
            return ClusterView.Capabilities.UNKNOWN;
        }
    }

    private static Obj options(Obj arguments) {
        try {
            return withLowerCaseKeys(JsonText.parse(arguments.text("jsonOpts")));
        } catch (JacksonException e) {
            throw new UserError(TOKEN + " needs the argument jsonOpts, as JSON text.");
        }
    }

    /** Go's JSON reader, for which the SDKs write, matches keys in any case. */
    private static Obj withLowerCaseKeys(Json map) {
        var fields = new LinkedHashMap<String, Json>();
        map.fields().forEach((key, value) -> fields.put(key.toLowerCase(Locale.ROOT), value));
        return new Obj(fields);
    }
}
