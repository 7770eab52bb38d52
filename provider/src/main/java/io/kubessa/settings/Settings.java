package io.kubessa.settings;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.JsonText;
import io.kubessa.common.UserError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One provider's configuration. A key that is present beats its variable. */
public record Settings(Obj config, Map<String, String> env) {
    /** The key under which the checked configuration records the stack's cluster. The CLI shows no key that starts so. */
    public static final String RECORDED_CLUSTER = "__cluster";

    private static final Set<Setting> FLAGS = EnumSet.of(
            Setting.ENABLE_SERVER_SIDE_APPLY,
            Setting.ENABLE_PATCH_FORCE,
            Setting.UPSERT_EXISTING_OBJECTS,
            Setting.ENABLE_CONFIG_MAP_MUTABLE,
            Setting.ENABLE_SECRET_MUTABLE,
            Setting.DELETE_UNREACHABLE,
            Setting.SKIP_UPDATE_UNREACHABLE,
            Setting.ALWAYS_RENDER,
            Setting.SUPPRESS_DEPRECATION_WARNINGS,
            Setting.SUPPRESS_HELM_HOOK_WARNINGS,
            Setting.STRICT_MODE,
            Setting.REMOVE_HOLDER_LABELS,
            Setting.DRY_RUN_EVERYTHING,
            Setting.ENABLE_KUSTOMIZE_PLUGINS);
    private static final String AWAIT_ALL = "PULUMI_K8S_AWAIT_ALL";

    /** "" if none is recorded. */
    public String recordedCluster() {
        return config.text(RECORDED_CLUSTER);
    }

    /** The configuration as the user gave it. */
    public Obj chosen() {
        return config.without(RECORDED_CLUSTER).plain().asObj();
    }

    /** Whether the user agrees that the Namespace or CRD of this name takes along whatever it holds. */
    public boolean allowsDeletingContentsOf(String name) {
        return matchesAny(text(Setting.DELETE_CONTENTS_OF), name);
    }

    /** A message for each flag that is neither true nor false. */
    public List<String> problems() {
        Stream<Map.Entry<String, String>> flags = FLAGS.stream()
                .map(flag -> Map.entry(
                        config.text(flag.key()).isEmpty()
                                ? "variable " + flag.variable()
                                : "provider setting " + flag.key(),
                        text(flag)));
        return Stream.concat(flags, Stream.of(Map.entry("variable " + AWAIT_ALL, env.getOrDefault(AWAIT_ALL, ""))))
                .filter(flag -> !flag.getValue().matches("|true|false"))
                .map(flag -> "The %s is \"%s\". Write true or false.".formatted(flag.getKey(), flag.getValue()))
                .toList();
    }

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
        return matchesAny(patterns, manager);
    }

    /** {@code patterns} have commas between them, and {@code *} for any text. */
    private static boolean matchesAny(String patterns, String name) {
        return Arrays.stream(patterns.split(",", -1))
                .anyMatch(pattern -> name.matches(Pattern.quote(pattern.strip()).replace("*", "\\E.*\\Q")));
    }

    public ClientLimits clientLimits() {
        return ClientLimits.of(config.get(Setting.KUBE_CLIENT_SETTINGS.key()), env);
    }

    /** Whether kinds without a rule of their own are waited for by their conditions. */
    public boolean awaitsAllKinds() {
        return "true".equals(env.get(AWAIT_ALL));
    }

    /** The value of {@code app.kubernetes.io/managed-by} that client-side stacks carry. */
    public String managedByLabel() {
        return env.getOrDefault("PULUMI_KUBERNETES_MANAGED_BY_LABEL", "pulumi");
    }

    /** What the user asked for and will not get. */
    public List<String> warnings() {
        // A destroy gets no check of its configuration.
        var warnings = new ArrayList<>(problems().stream()
                .map(problem -> problem + " Until then it counts as false.")
                .toList());
        if (text(Setting.ENABLE_SERVER_SIDE_APPLY).equals("false")) {
            warnings.add(
                    "enableServerSideApply: false has no effect. Kubessa writes only by server-side apply, and hands over the fields of objects made client-side.");
        }

        return warnings;
    }
}
