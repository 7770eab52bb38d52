package io.kubessa.resource;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Str;
import io.kubessa.common.JsonText;
import io.kubessa.common.UserError;
import io.kubessa.kubeconfig.KubeconfigChoice;
import io.kubessa.settings.Setting;
import io.kubessa.settings.Settings;
import io.kubessa.support.Urn;
import java.util.List;
import java.util.function.Supplier;
import tools.jackson.core.JacksonException;

/** Checks and completes the provider's own configuration. */
public final class ProviderConfig {
    /** The settings that choose the cluster. */
    static final List<Setting> ADDRESS = List.of(Setting.KUBECONFIG, Setting.CONTEXT, Setting.CLUSTER);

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
