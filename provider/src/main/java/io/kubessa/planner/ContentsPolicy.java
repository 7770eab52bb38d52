package io.kubessa.planner;

import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.kinds.Namespaces;
import io.kubessa.kinds.Storage;
import io.kubessa.plan.Occupant;
import io.kubessa.plan.RestOfRun;
import io.kubessa.settings.Settings;
import io.kubessa.ssa.Holders;
import io.kubessa.ssa.Mark;
import io.kubessa.ssa.Owner;
import io.kubessa.support.Metadata;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Decides whether a Namespace or a CRD may take its contents along. {@code own} is any mark of this stack. */
record ContentsPolicy(Settings settings, Mark own, RestOfRun run) {
    private static final List<String> DEPLOYING_TOOLS_ANNOTATIONS =
            List.of(Annotation.LAST_APPLIED.key(), "meta.helm.sh/release-name", "argocd.argoproj.io/tracking-id");

    /** Those of the objects that someone would miss. */
    List<Occupant> occupants(List<Obj> objects) {
        boolean someoneUsesClaims = objects.stream()
                .anyMatch(object ->
                        Storage.makesClaims(object) && Holders.of(object).isEmpty() && isDeployed(object));
        return objects.stream()
                .filter(object -> !Metadata.isTerminating(object))
                .flatMap(object -> {
                    Holders holders = Holders.of(object, own);
                    return claimant(object, holders, someoneUsesClaims)
                            .map(claimant -> new Occupant(ObjectRef.of(object), claimant, holders.all()))
                            .stream();
                })
                .sorted(Comparator.comparing(Occupant::claimant))
                .toList();
    }

    boolean forbidsDeleting(Occupant occupant) {
        return switch (occupant.claimant()) {
            case ANOTHER_STACK, THIS_RUN -> true;
            case SOMEONE, SOME_STACK -> run.isUpdate();
            case THIS_STACK, CONTROLLER -> false;
        };
    }

    private Optional<Occupant.Claimant> claimant(Obj object, Holders holders, boolean someoneUsesClaims) {
        if (!holders.all().stream().allMatch(holders::isOfThisStack)) {
            return Optional.of(Occupant.Claimant.ANOTHER_STACK);
        }
        if (run.declaredContents().contains(ObjectRef.of(object).identity())
                || (run.isReplaced() && !holders.isEmpty())) {
            return Optional.of(Occupant.Claimant.THIS_RUN);
        }
        GroupKind kind = GroupKind.of(object);
        if (!holders.isEmpty()) {
            return Storage.isVolumeOrClaim(kind) ? Optional.of(Occupant.Claimant.THIS_STACK) : Optional.empty();
        }
        if (!object.get("metadata", "ownerReferences").items().isEmpty()) {
            return Optional.empty();
        }
        List<String> managers = Owner.managersOf(object);
        // A Patch leaves a plugin's name too, on what the control plane made.
        if (managers.stream().anyMatch(Owner::isPluginsName)
                && !Namespaces.isMadeByControlPlane(ObjectRef.of(object))) {
            return Optional.of(Occupant.Claimant.SOME_STACK);
        }
        boolean isClaim = Storage.isVolumeOrClaim(kind);
        if ((isDeployed(object) && Storage.mayHoldData(object)) || (isClaim && someoneUsesClaims)) {
            return Optional.of(Occupant.Claimant.SOMEONE);
        }
        return isClaim ? Optional.of(Occupant.Claimant.CONTROLLER) : Optional.empty();
    }

    /** Whether a person or a deploying tool made it, as far as can be told. */
    private boolean isDeployed(Obj object) {
        List<String> managers = Owner.managersOf(object);
        return managers.isEmpty()
                || managers.stream().anyMatch(name -> settings.isManual(name) || KnownManagers.isDeployingTool(name))
                || DEPLOYING_TOOLS_ANNOTATIONS.stream()
                        .anyMatch(key ->
                                FieldPath.ANNOTATIONS.child(key).in(object).isPresent());
    }
}
