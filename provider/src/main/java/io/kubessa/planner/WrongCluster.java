package io.kubessa.planner;

import io.kubessa.cluster.ClusterView;
import io.kubessa.common.UserError;
import io.kubessa.plan.SavedState;
import io.kubessa.run.RunLedger;
import io.kubessa.settings.Setting;
import io.kubessa.settings.Settings;
import java.util.Optional;
import java.util.stream.Stream;

/** The kubeconfig leads to another cluster than the one that the stack was deployed to. */
public final class WrongCluster extends UserError {
    private static final long serialVersionUID = 1L;

    private WrongCluster(ClusterView cluster) {
        super("This stack was deployed to another cluster than the one behind " + cluster.describe()
                + ". Nothing was changed. "
                + "Point the provider's kubeconfig and context at the stack's cluster. If this one replaces it, set "
                + Setting.ACCEPT_CLUSTER.variable() + "=" + cluster.id()
                + " for `pulumi refresh` and the `pulumi up` after it, or for `pulumi destroy`.");
    }

    /** Fails on another cluster, where everything would look deleted. A resource without state goes by the rest of the stack. */
    public static void check(Optional<SavedState> saved, ClusterView cluster, Settings settings, RunLedger ledger) {
        Optional<String> expected = Stream.of(
                        saved.map(SavedState::cluster).orElse(""), ledger.savedCluster(), settings.recordedCluster())
                .filter(id -> !id.isEmpty())
                .findFirst();
        if (expected.isPresent()
                && !cluster.id().isEmpty()
                && !expected.get().equals(cluster.id())
                && !settings.text(Setting.ACCEPT_CLUSTER).equals(cluster.id())) {
            throw new WrongCluster(cluster);
        }
    }

    /** Whether the object was saved on another cluster than this one, which the user has then accepted. */
    public static boolean wasSavedOnAnother(SavedState saved, ClusterView cluster) {
        return !saved.cluster().isEmpty()
                && !cluster.id().isEmpty()
                && !saved.cluster().equals(cluster.id());
    }
}
