package io.kubessa.resource;

import io.kubessa.cluster.ServerAddress;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Bool;
import io.kubessa.common.Json.Num;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Str;
import io.kubessa.common.JsonText;
import io.kubessa.common.UserError;
import io.kubessa.kubeconfig.KubeconfigChoice;
import io.kubessa.settings.Setting;
import io.kubessa.settings.Settings;
import io.kubessa.support.Urn;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/** Checks and compares the provider's own configuration. */
public final class ProviderConfig {
    private static final List<Setting> ADDRESS = List.of(Setting.KUBECONFIG, Setting.CONTEXT, Setting.CLUSTER);

    private ProviderConfig() {}

    public static void check(Urn urn, Settings settings) {
        if (settings.isOn(Setting.STRICT_MODE) || isStrictStack(settings)) {
            if (urn.name().matches("default(_.*)?")) {
                throw new UserError(
                        "strictMode forbids the default provider. Give each resource an explicit provider.");
            }
            for (Setting required : List.of(Setting.KUBECONFIG, Setting.CONTEXT)) {
                if (!settings.isSet(required)
                        && !settings.config().get(required.key()).isUnknown()) {
                    throw new UserError("strictMode needs the provider setting " + required.key()
                            + ". Set it on the provider \"" + urn.name() + "\".");
                }
            }
        }
        boolean renders = settings.isSet(Setting.RENDER_YAML_TO_DIRECTORY)
                || settings.config().get(Setting.RENDER_YAML_TO_DIRECTORY.key()).isUnknown();
        for (Setting setting : ADDRESS) {
            boolean copiedBySdk = setting == Setting.KUBECONFIG
                    && settings.text(setting).equals(settings.env().get("KUBECONFIG"));
            if (renders && settings.isSet(setting) && !copiedBySdk) {
                throw new UserError("renderYamlToDirectory uses no cluster, so it does not go with the setting "
                        + setting.key() + ". Remove one of them.");
            }
        }
        if (settings.isOn(Setting.ALWAYS_RENDER) && !renders) {
            throw new UserError("alwaysRender needs renderYamlToDirectory. Set that, or remove alwaysRender.");
        }
        settings.problems().stream().findFirst().ifPresent(problem -> {
            throw new UserError(problem);
        });
        settings.drift();
        settings.clientLimits();
    }

    /**
     * Adds which cluster the stack is on, by which a new resource can tell that the kubeconfig leads elsewhere. The engine
     * gives no old configuration for a provider that it replaces.
     */
    public static Obj withCluster(Settings old, Settings settings, Supplier<String> liveId) {
        String recorded = old.recordedCluster();
        Json id = Json.of(recorded);
        if (settings.config().holdsUnknown()) {
            id = recorded.isEmpty() ? Json.UNKNOWN : id;
        } else if (!settings.isSet(Setting.RENDER_YAML_TO_DIRECTORY)
                && (recorded.isEmpty() || settings.isSet(Setting.ACCEPT_CLUSTER))) {
            String live = liveId.get();
            id = recorded.isEmpty() || live.equals(settings.text(Setting.ACCEPT_CLUSTER)) ? Json.of(live) : id;
        }
        return settings.config().with(Settings.RECORDED_CLUSTER, id);
    }

    /** A kubeconfig's text has credentials in it, and the engine stores a provider's configuration. */
    public static Obj withSecretsMarked(Obj config) {
        Json kubeconfig = config.get(Setting.KUBECONFIG.key());
        boolean isText = kubeconfig instanceof Str text && KubeconfigChoice.looksLikeText(text.value());
        return isText ? config.with(Setting.KUBECONFIG.key(), Json.secret(kubeconfig)) : config;
    }

    /** Replacing a provider replaces all its resources, so only another server does that: never a new CA or proxy. {@code stored} are its outputs, which only an update writes anew. */
    public static DiffAnswer diff(Settings before, Obj stored, Settings after) {
        var keys = new TreeSet<>(before.config().fields().keySet());
        keys.addAll(after.config().fields().keySet());
        keys.removeIf(key -> key.startsWith("__")
                || comparable(before.config().get(key))
                        .equals(comparable(after.config().get(key))));
        Set<String> replacing = keys.isEmpty()
                ? Set.of()
                : replacingKeys(before, after).map(Setting::key).collect(Collectors.toSet());
        List<DiffAnswer.Entry> entries = keys.stream()
                .map(key -> new DiffAnswer.Entry(
                        FieldPath.of(key),
                        kind(before.config().get(key), after.config().get(key)),
                        replacing.contains(key),
                        true))
                .toList();
        if (stored.equals(withSecretsMarked(stored))) {
            return new DiffAnswer(!entries.isEmpty(), entries, false);
        }
        // The official plugin stored it in clear. The CLI would print it, were it named.
        var encrypting =
                new DiffAnswer.Entry(FieldPath.of("kubeconfigIsNowEncrypted"), DiffAnswer.Kind.ADD, false, true);
        return new DiffAnswer(
                true,
                Stream.concat(
                                entries.stream()
                                        .map(entry -> entry.path().equals(FieldPath.of(Setting.KUBECONFIG.key()))
                                                ? new DiffAnswer.Entry(
                                                        FieldPath.of("kubeconfigChanged"),
                                                        DiffAnswer.Kind.ADD,
                                                        entry.replaces(),
                                                        true)
                                                : entry),
                                Stream.of(encrypting))
                        .toList(),
                false);
    }

    private static Stream<Setting> replacingKeys(Settings before, Settings after) {
        Setting identifier = Setting.CLUSTER_IDENTIFIER;
        if (before.isSet(identifier)
                && (after.isSet(identifier)
                        || after.config().get(identifier.key()).isUnknown())) {
            return Stream.of(identifier);
        }
        boolean unknown = ADDRESS.stream()
                .anyMatch(setting -> after.config().get(setting.key()).holdsUnknown());
        Optional<String> was =
                before.isSet(Setting.KUBECONFIG) && !unknown ? ServerAddress.of(before) : Optional.empty();
        Optional<String> now =
                after.isSet(Setting.KUBECONFIG) && was.isPresent() ? ServerAddress.of(after) : Optional.empty();
        boolean moved = unknown || (now.isPresent() && !now.equals(was));
        return Stream.concat(moved ? ADDRESS.stream() : Stream.empty(), Stream.of(Setting.RENDER_YAML_TO_DIRECTORY));
    }

    /** SDKs send one setting as true or as "true". */
    private static Json comparable(Json value) {
        Json plain = value.plain();
        return plain instanceof Bool || plain instanceof Num ? Json.of(plain.text()) : plain;
    }

    private static DiffAnswer.Kind kind(Json before, Json after) {
        return before.isPresent() == after.isPresent()
                ? DiffAnswer.Kind.UPDATE
                : after.isPresent() ? DiffAnswer.Kind.ADD : DiffAnswer.Kind.DELETE;
    }

    /** The stack's own setting binds explicit providers too. The engine hands it over without the package's name. */
    private static boolean isStrictStack(Settings settings) {
        try {
            return JsonText.parse(settings.env().getOrDefault("PULUMI_CONFIG", "{}"))
                    .flag(Setting.STRICT_MODE.key());
        } catch (JacksonException e) {
            return false;
        }
    }
}
