package io.kubessa.resource;

import io.kubessa.cluster.ServerAddress;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Bool;
import io.kubessa.common.Json.Num;
import io.kubessa.common.Json.Obj;
import io.kubessa.settings.Setting;
import io.kubessa.settings.Settings;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Compares two configurations of a provider. Replacing a provider replaces all its resources, so only another server
 * does that, and never a new CA or proxy.
 */
public final class ProviderConfigDiff {
    private ProviderConfigDiff() {}

    /** {@code stored} are the provider's outputs, which only an update writes anew. */
    public static DiffAnswer of(Settings before, Obj stored, Settings after) {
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
        if (stored.equals(ProviderConfig.withSecretsMarked(stored))) {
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
        boolean unknown = ProviderConfig.ADDRESS.stream()
                .anyMatch(setting -> after.config().get(setting.key()).holdsUnknown());
        Optional<String> was =
                before.isSet(Setting.KUBECONFIG) && !unknown ? ServerAddress.of(before) : Optional.empty();
        Optional<String> now =
                after.isSet(Setting.KUBECONFIG) && was.isPresent() ? ServerAddress.of(after) : Optional.empty();
        boolean moved = unknown || (now.isPresent() && !now.equals(was));
        return Stream.concat(
                moved ? ProviderConfig.ADDRESS.stream() : Stream.empty(), Stream.of(Setting.RENDER_YAML_TO_DIRECTORY));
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
}
