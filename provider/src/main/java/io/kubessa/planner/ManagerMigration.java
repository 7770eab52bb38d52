package io.kubessa.planner;

import io.kubessa.cluster.ApiError;
import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json.Obj;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.SavedState;
import io.kubessa.ssa.FieldSet;
import io.kubessa.ssa.Holders;
import io.kubessa.ssa.Mark;
import io.kubessa.ssa.Owner;
import io.kubessa.ssa.Ownership;
import io.kubessa.support.Metadata;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Moves the fields that client-side apply or kubectl wrote for this resource into our Apply entry. Without that, a field
 * dropped from the program would stay for ever.
 *
 * <p>Only declared fields move. The rest of a retired entry is defaults, which become unowned as on an object that was
 * born under server-side apply: owning them would have the next apply compute them anew, and roll pods.
 *
 * @param ownership as it will be after the hand-over
 * @param previous what was declared before, by the program or to kubectl
 * @param from the managers of other tools that retire
 * @param due whether the hand-over is a reason to update by itself
 * @param isNeeded whether the entries must be rewritten before the apply
 */
record ManagerMigration(Ownership ownership, Obj previous, List<String> from, boolean due, boolean isNeeded) {
    private static final String CLIENT_SIDE = "pulumi-kubernetes";
    private static final Pattern OLD_PLUGIN = Pattern.compile("pulumi-(resource-)?kubernetes(\\.exe)?");
    private static final Set<String> UNTRACKED = Set.of(KnownManagers.BEFORE_FIRST_APPLY, "ancient-changes");
    private static final Set<String> INSTALLERS =
            Set.of("kubectl", "kubectl-create", "kubectl-client-side-apply", "kubectl-last-applied");
    private static final FieldPath STRING_DATA = FieldPath.of("stringData");
    private static final List<FieldPath> USER_MAPS =
            List.of(FieldPath.LABELS, FieldPath.ANNOTATIONS, FieldPath.of("data"), FieldPath.of("binaryData"));

    static ManagerMigration of(DesiredObject desired, Obj live, Obj declared) {
        Ownership now = Ownership.of(live, desired.manager());
        Holders holders = desired.holdersOf(live);
        if (desired.saved().isPresent()) {
            return continuing(now, desired.saved().get(), desired.isPatch(), holders.managersOfThisResource());
        }
        return desired.isPatch() || !holders.isEmpty()
                ? takingOver(now, holders.managersOfThisResource())
                : adopting(now, live, declared);
    }

    /** For a resource that the stack knows. {@code earlierNames} are other managers under which it has applied. */
    static ManagerMigration continuing(Ownership now, SavedState saved, boolean patch, Set<String> earlierNames) {
        Obj previous = ApplyBody.of(saved.inputs());
        boolean neverApplied = now.ours().isEmpty();
        boolean imported = neverApplied
                && saved.mark().isEmpty()
                && now.others().stream().noneMatch(ManagerMigration::isOldPlugin);
        Predicate<Owner> renamed = owner ->
                owner.isApplyBy(saved.manager()) || earlierNames.stream().anyMatch(owner::isApplyBy);
        Predicate<Owner> retires = renamed.or(owner -> !patch
                && (isOldPlugin(owner)
                        || (owner.isUpdate() && owner.manager().equals(saved.manager()))
                        || owner.manager().equals(KnownManagers.BEFORE_FIRST_APPLY)
                        || (neverApplied && UNTRACKED.contains(owner.manager()))
                        || (imported && isInstaller(owner))));
        // The official plugin creates by POST in server-side mode too. Such a stack has a manager name of its own.
        boolean clientSideStack = now.others().stream()
                .filter(owner -> !patch && isOldPlugin(owner))
                .anyMatch(owner -> Set.of("", CLIENT_SIDE).contains(saved.manager())
                        || (neverApplied && !owner.manager().equals(CLIENT_SIDE)));
        return retiring(
                now,
                retires,
                owner -> renamed.test(owner)
                        ? owner.fields()
                        : owner.fields().asStored().declaredIn(previous),
                previous,
                clientSideStack);
    }

    /** For an object that exists and that no stack holds. What {@code kubectl create} declared cannot be known. */
    private static ManagerMigration adopting(Ownership now, Obj live, Obj declared) {
        Obj previous = now.others().stream()
                .filter(owner -> owner.isApplyBy("kubectl"))
                .findFirst()
                .map(owner -> owner.fields().asStored().extractFrom(live).asObj())
                .orElseGet(() -> ApplyBody.lastApplied(live));
        return retiring(
                now,
                owner -> isInstaller(owner) || owner.manager().equals(KnownManagers.BEFORE_FIRST_APPLY),
                owner -> owner.fields()
                        .asStored()
                        .declaredIn(previous)
                        .union(owner.fields().asStored().declaredIn(declared)),
                previous,
                true);
    }

    /** For an object without managedFields, given what applying the previous inputs would own. */
    private ManagerMigration ofUntracked(FieldSet previouslyDeclared) {
        return new ManagerMigration(
                ownership.adding(previouslyDeclared), previous, List.of("untracked writes"), due, true);
    }

    static boolean isOldPlugin(Owner owner) {
        return owner.isUpdate() && OLD_PLUGIN.matcher(owner.manager()).matches();
    }

    private static boolean isInstaller(Owner owner) {
        return INSTALLERS.contains(owner.manager()) && (owner.isUpdate() || owner.isApplyBy(owner.manager()));
    }

    private static ManagerMigration retiring(
            Ownership now, Predicate<Owner> retires, Function<Owner, FieldSet> moving, Obj previous, boolean due) {
        List<Owner> retired = now.others().stream().filter(retires).toList();
        FieldSet ours = retired.stream().map(moving).reduce(now.ours().asStored(), FieldSet::union);
        Ownership after = now.withOurs(ours)
                .mapOthers(owner -> retires.test(owner) ? owner.withFields(remainder(owner, ours)) : owner);
        Stream<String> ownEntry = now.ours().at(STRING_DATA).isEmpty() ? Stream.empty() : Stream.of(now.manager());
        List<String> from = Stream.concat(retired.stream().map(Owner::manager), ownEntry)
                .distinct()
                .toList();
        return new ManagerMigration(
                after,
                previous,
                from.stream().filter(name -> Mark.ofManager(name).isEmpty()).toList(),
                due,
                !from.isEmpty());
    }

    /** Keys that kubectl set and we do not take keep an owner, or they would go with the last of ours in their map. */
    private static FieldSet remainder(Owner retired, FieldSet ours) {
        return USER_MAPS.stream()
                .flatMap(map ->
                        retired.fields().at(map).children().keySet().stream().map(map::child))
                .filter(key ->
                        isInstaller(retired) && ours.at(key).isEmpty() && !key.equals(Annotation.LAST_APPLIED.path()))
                .map(FieldSet::of)
                .reduce(FieldSet.EMPTY, FieldSet::union);
    }

    /** For a new resource whose object has holders. It continues what an earlier Create of the same resource applied. */
    private static ManagerMigration takingOver(Ownership now, Set<String> earlierNames) {
        ManagerMigration renaming = retiring(
                now, owner -> earlierNames.stream().anyMatch(owner::isApplyBy), Owner::fields, Obj.EMPTY, false);
        return new ManagerMigration(renaming.ownership, Obj.EMPTY, List.of(), false, renaming.isNeeded);
    }

    /** Also makes these paths ours alone, so that an apply which omits them removes them. */
    ManagerMigration removing(List<FieldPath> paths) {
        Ownership taken = ownership;
        for (FieldPath path : paths) {
            taken = taken.taking(path);
        }
        return new ManagerMigration(taken, previous, from, due, isNeeded || !paths.isEmpty());
    }

    /** Like {@link #of}, but asks the server what the previous inputs would own if the object has no managedFields. */
    static ManagerMigration planned(ClusterView cluster, DesiredObject desired, Obj live, Obj declared) {
        ManagerMigration known = of(desired, live, declared);
        if (desired.saved().isEmpty()
                || desired.isPatch()
                || !Ownership.of(live, desired.manager()).all().isEmpty()
                || known.previous().equals(declared)) {
            return known;
        }
        try {
            return known.ofUntracked(Ownership.of(
                            cluster.dryApply(
                                    Metadata.UID.set(known.previous(), Metadata.UID.in(live)), desired.manager()),
                            desired.manager())
                    .ours());
        } catch (ApiError e) {
            // The dry run of the new inputs comes next, and reports what matters.
            return known;
        }
    }
}
