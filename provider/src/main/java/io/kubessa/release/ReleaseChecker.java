package io.kubessa.release;

import io.kubessa.cluster.ApiError;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.helm.ChartSource;
import io.kubessa.helm.RecordStore;
import io.kubessa.manifest.Assets;
import io.kubessa.manifest.ChartInputs;
import io.kubessa.resource.Checker;
import io.kubessa.run.ProviderContext;
import io.kubessa.settings.HelmSettings;
import io.kubessa.settings.Setting;
import io.kubessa.ssa.Holders;
import io.kubessa.support.Urn;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Turns what a program gave into a Release's inputs, in the official plugin's form: named,
 * with its values merged and its version exact.
 */
public record ReleaseChecker(ProviderContext context) {
    private static final List<String> TEXTS =
            List.of("chart", "version", "keyring", "postrender", "description", "name", "namespace");
    private static final List<String> FLAGS = List.of(
            "devel",
            "verify",
            "dependencyUpdate",
            "skipAwait",
            "waitForJobs",
            "atomic",
            "cleanupOnFail",
            "createNamespace",
            "disableWebhooks",
            "disableCRDHooks",
            "skipCrds",
            "forceUpdate",
            "resetValues",
            "reuseValues",
            "replace",
            "lint",
            "recreatePods",
            "renderSubchartNotes",
            "disableOpenapiValidation",
            "allowNullValues");
    private static final List<String> KEPT_IF_GIVEN = List.of("maxHistory", "plainHttp", "takeOwnership");

    /** The SDKs send the last three, which mean nothing as inputs. */
    private static final List<String> OTHERS =
            List.of("values", "valueYamlFiles", "repositoryOpts", "timeout", "compat", "manifest", "resourceNames");

    public Obj check(Urn urn, Obj given, Obj old, Checker.Naming naming) {
        Optional<ObjectRef.Identity> savedAs = old.fields().isEmpty()
                ? Optional.empty()
                : Optional.of(new ReleaseInputs(old).ref().identity());
        try {
            Obj inputs = savedAs.isPresent() && context.excusesOutage(Setting.SKIP_UPDATE_UNREACHABLE)
                    ? old
                    : checked(urn, given, old, naming);
            boolean isNamed = ReleaseInputs.NAMING.stream()
                    .noneMatch(key -> inputs.get(key).isUnknown());
            context.ledger()
                    .noteChecked(
                            urn,
                            savedAs,
                            isNamed
                                    ? Optional.of(
                                            new ReleaseInputs(inputs).ref().identity())
                                    : Optional.empty(),
                            inputs);
            return inputs;
        } catch (UserError e) {
            throw new UserError("Release \"" + urn.name() + "\": " + e.getMessage());
        }
    }

    private Obj checked(Urn urn, Obj given, Obj old, Checker.Naming naming) {
        validate(given);
        var assets = new Assets(context.settings().env(), context.cancellation());
        Obj inputs =
                withDefaults(given).with("values", assets.values(given.get("valueYamlFiles"), given.get("values")));
        context.secrets().learn(inputs);
        // Both become the resource's ID.
        inputs = inputs.with(
                "namespace",
                isBlank(inputs.get("namespace"))
                        ? Json.of(context.defaultNamespace())
                        : inputs.get("namespace").plain());
        inputs = inputs.with(
                "name",
                isBlank(inputs.get("name"))
                        ? autoName(urn, inputs, old, naming)
                        : inputs.get("name").plain());
        if (!inputs.get("name").isUnknown()) {
            ChartInputs.requireReleaseName(inputs.text("name"));
        }
        boolean chartIsKnown = Stream.of(
                        "chart", "version", "devel", "repositoryOpts", "verify", "keyring", "plainHttp")
                .map(inputs::get)
                .noneMatch(Json::holdsUnknown);
        return chartIsKnown
                ? inputs.with("version", exactVersion(ChartInputs.source(inputs, assets, context.secrets()), old))
                : inputs;
    }

    private void validate(Obj given) {
        ChartInputs.requireOnly(
                Stream.of(TEXTS, FLAGS, KEPT_IF_GIVEN, OTHERS)
                        .flatMap(List::stream)
                        .toList(),
                given,
                "");
        ChartInputs.requireOnly(ChartInputs.REPOSITORY_KEYS, given.get("repositoryOpts"), "repositoryOpts.");
        if (context.rendersOnly()) {
            throw new UserError(
                    "A Release lives in a cluster, so a provider with renderYamlToDirectory cannot have one. Use a Chart, or another provider.");
        }
        if (given.flag("recreatePods")) {
            throw new UserError(
                    "Kubessa does not serve recreatePods, which Helm 4 has dropped. Remove it, and have the chart roll its pods by a checksum annotation.");
        }
        if (isBlank(given.get("chart"))) {
            throw new UserError("It needs the input chart.");
        }
        HelmSettings.of(context.settings()).storesInConfigMaps();
    }

    static Obj withDefaults(Obj given) {
        var fields = new TreeMap<String, Json>();
        TEXTS.forEach(key -> fields.put(key, orElse(given.get(key), Json.of(""))));
        FLAGS.forEach(key -> fields.put(key, orElse(given.get(key), Json.of(false))));
        KEPT_IF_GIVEN.stream().filter(key -> !isBlank(given.get(key))).forEach(key -> fields.put(key, given.get(key)));
        fields.put("timeout", orElse(given.get("timeout"), Json.of(given.flag("skipAwait") ? 0 : 300)));
        Json repository = given.get("repositoryOpts");
        if (repository.isUnknown()) {
            fields.put("repositoryOpts", repository);
        } else if (repository.isContainer()) {
            var options = new TreeMap<String, Json>();
            ChartInputs.REPOSITORY_KEYS.forEach(
                    key -> options.put(key, orElse(FieldPath.of(key).in(repository), Json.of(""))));
            options.replaceAll((key, value) ->
                    key.equals("password") && !isBlank(value) ? Json.secret(value) : secretIfItHasALogin(value));
            fields.put("repositoryOpts", new Obj(options));
        }
        return new Obj(fields).with("chart", secretIfItHasALogin(orElse(given.get("chart"), Json.of(""))));
    }

    private static Json secretIfItHasALogin(Json address) {
        return address.text().matches("(?s)https?://[^/]*@.*") ? Json.secret(address) : address;
    }

    /** A version that is as it was needs no look at the repository, and so no helm. */
    private Json exactVersion(ChartSource source, Obj old) {
        boolean isAsBefore = source.isVersioned() && ChartSource.isExactly(source.version(), old.text("version"));
        return Json.of(
                isAsBefore ? old.text("version") : context.helm().fetcher().versionOf(source));
    }

    private Json autoName(Urn urn, Obj inputs, Obj old, Checker.Naming naming) {
        if (!old.text("name").isEmpty()) {
            return old.get("name");
        }
        if (naming.disabled()) {
            throw new UserError(
                    "It has no name, and the stack's configuration turns auto-naming off. Give the input name.");
        }
        return Json.of(unfinishedInstall(urn, inputs).orElseGet(() -> naming.nameFor(urn)));
    }

    /** The release that a killed run began for this resource. The engine knows nothing of it, and would have it named anew. */
    private Optional<String> unfinishedInstall(Urn urn, Obj inputs) {
        if (inputs.get("namespace").isUnknown()
                || context.ledger().savedObjectOf(urn).isPresent()) {
            return Optional.empty();
        }
        try {
            return ReleaseHistory.storeFor(context, inputs.text("namespace")).list("").stream()
                    .filter(entry -> Holders.markOf(urn, entry.object()).isPresent())
                    .map(RecordStore.Entry::release)
                    .findFirst();
        } catch (ApiError e) {
            // Planning the release meets the same error, and knows what to make of it.
            return Optional.empty();
        }
    }

    private static Json orElse(Json value, Json fallback) {
        return value.isPresent() && !value.isNull() ? value : fallback;
    }

    private static boolean isBlank(Json value) {
        return !value.isUnknown() && value.text().isEmpty();
    }
}
