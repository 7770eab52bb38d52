package io.kubessa.settings;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.JsonText;
import io.kubessa.common.UserError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** One provider's configuration. A key that is present beats its variable. */
public record Settings(Obj config, Map<String, String> env) {
    public String text(Setting setting) {
        Json value = config.get(setting.key());
        if (!value.isPresent() || value.isNull()) {
            return env.getOrDefault(setting.variable(), "");
        }
        return value.isContainer() ? JsonText.print(value) : value.text();
    }

    public boolean isSet(Setting setting) {
        return !text(setting).isEmpty();
    }

    public boolean isOn(Setting setting) {
        return text(setting).equals("true");
    }

    public DriftPolicy drift() {
        return switch (text(Setting.DRIFT)) {
            case "", "restore" -> DriftPolicy.RESTORE;
            case "report" -> DriftPolicy.REPORT;
            case "ignore" -> DriftPolicy.IGNORE;
            default ->
                throw new UserError("The provider setting drift is \"%s\". Use restore, report or ignore."
                        .formatted(text(Setting.DRIFT)));
        };
    }

    /** Whether a field manager of this name is a person's tool, whose changes are drift. */
    public boolean isManual(String manager) {
        String patterns =
                isSet(Setting.MANUAL_MANAGERS) ? text(Setting.MANUAL_MANAGERS) : "kubectl*,k9s,Headlamp *,dashboard";
        return Arrays.stream(patterns.split(",", -1))
                .anyMatch(pattern ->
                        manager.matches(Pattern.quote(pattern.strip()).replace("*", "\\E.*\\Q")));
    }

    public ClientLimits clientLimits() {
        return ClientLimits.of(config.get(Setting.KUBE_CLIENT_SETTINGS.key()), env);
    }

    /** Whether kinds without a rule of their own are waited for by their conditions. */
    public boolean awaitsAllKinds() {
        return "true".equals(env.get("PULUMI_K8S_AWAIT_ALL"));
    }

    /** The value of {@code app.kubernetes.io/managed-by} that client-side stacks carry. */
    public String managedByLabel() {
        return env.getOrDefault("PULUMI_KUBERNETES_MANAGED_BY_LABEL", "pulumi");
    }

    /** What the user asked for and will not get. */
    public List<String> warnings() {
        var warnings = new ArrayList<String>();
        if (text(Setting.ENABLE_SERVER_SIDE_APPLY).equals("false")) {
            warnings.add(
                    "enableServerSideApply: false has no effect. Kubessa writes only by server-side apply, and hands over the fields of objects made client-side.");
        }
        if (!Set.of("", "{}").contains(text(Setting.HELM_RELEASE_SETTINGS))) {
            warnings.add("helmReleaseSettings has no effect: Kubessa does not serve Helm. See docs/migrating.md#helm.");
        }
        return warnings;
    }
}
