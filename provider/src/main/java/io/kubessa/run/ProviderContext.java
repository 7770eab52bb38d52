package io.kubessa.run;

import io.kubessa.cluster.ApiError;
import io.kubessa.cluster.ClusterView;
import io.kubessa.cluster.ServerAddress;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.helm.Helm;
import io.kubessa.kinds.BuiltInKinds;
import io.kubessa.secrets.SecretMask;
import io.kubessa.settings.Setting;
import io.kubessa.settings.Settings;
import io.kubessa.support.Cancellation;
import java.util.Optional;

/** What all calls to one configured provider share. It has no way to write to the cluster. */
public record ProviderContext(
        Settings settings,
        ClusterView cluster,
        SecretMask secrets,
        Cancellation cancellation,
        RunLedger ledger,
        EngineWorkers workers,
        Helm helm) {
    public ProviderContext(
            Settings settings,
            ClusterView cluster,
            SecretMask secrets,
            Cancellation cancellation,
            RunLedger ledger,
            EngineWorkers workers) {
        this(settings, cluster, secrets, cancellation, ledger, workers, Helm.of(settings, cancellation, secrets));
    }

    public boolean rendersOnly() {
        return settings.isSet(Setting.RENDER_YAML_TO_DIRECTORY);
    }

    public String defaultNamespace() {
        if (settings.isSet(Setting.NAMESPACE)) {
            return settings.text(Setting.NAMESPACE);
        }
        return rendersOnly() && ServerAddress.of(settings).isEmpty() ? "default" : cluster.defaultNamespace();
    }

    /** Empty if neither Kubernetes itself, this run nor the cluster knows the kind. */
    public Optional<Boolean> isNamespaced(ObjectRef ref) {
        Optional<Boolean> known =
                BuiltInKinds.isNamespaced(ref.groupKind()).or(() -> ledger.isNamespaced(ref.groupKind()));
        try {
            return known.isPresent() || rendersOnly() ? known : cluster.isNamespaced(ref);
        } catch (ApiError e) {
            // Planning the object meets the same error, and knows what to make of it.
            return Optional.empty();
        }
    }

    /** Whether the setting is on and nothing is at the cluster's address. A kubeconfig that gives none is an error. */
    public boolean excusesOutage(Setting setting) {
        if (!settings.isOn(setting) || rendersOnly()) {
            return false;
        }
        try {
            cluster.describe();
        } catch (UserError e) {
            throw new UserError(
                    e.getMessage() + " Without an address, " + setting.key()
                            + " cannot tell whether the cluster is gone. If it is, put its context back with the old address, or drop its resources with `pulumi state delete`, or the whole stack with `pulumi stack rm --force`.");
        }
        try {
            cluster.id();
            return false;
        } catch (ApiError e) {
            return e.isClusterDown();
        }
    }

    /** The object that the inputs name. A namespace that is written on a cluster-scoped object means nothing. */
    public ObjectRef refOf(Obj inputs) {
        ObjectRef ref = ObjectRef.of(inputs);
        return ref.namespace().isEmpty() || isNamespaced(ref).orElse(true) ? ref : ref.inNamespace("");
    }
}
