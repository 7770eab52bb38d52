package io.kubessa.release;

import io.kubessa.apply.DirectWriter;
import io.kubessa.cluster.ApiError;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.helm.RecordStore;
import io.kubessa.helm.ReleaseRecord;
import io.kubessa.ssa.Holder;
import io.kubessa.ssa.Holders;
import io.kubessa.ssa.Mark;
import io.kubessa.support.Metadata;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Writes one release's records. */
record RecordWriter(DirectWriter writer, RecordStore store, DesiredRelease release) {
    /** Its name is the lock: nobody else can begin this revision too. */
    void create(ReleasePlan.Revision revision, ReleaseHistory history) {
        Obj object = revision.secretPlaces().annotate(store.objectFor(revision.record(), history.latestEntry()));
        try {
            writer.create(Mark.withLastingClaim(object), managerFor(ObjectRef.of(object)));
        } catch (ApiError e) {
            String remedy = e.is(ApiError.Kind.NAMESPACE_MISSING)
                    ? ". Set createNamespace, or add dependsOn to the resource that creates it."
                    : "";
            throw new UserError("Its record cannot be stored: " + e.getMessage() + remedy);
        }
    }

    void update(ReleaseRecord record) {
        ObjectRef ref = store.refOf(release.inputs().name(), record.revision());
        writer.patch(ref, live -> store.patchTo(record), ObjectPlans.MANAGER);
    }

    /** Marks every other deployed revision as superseded. */
    void supersede(ReleaseHistory history) {
        history.entries().stream()
                .filter(entry -> entry.status().equals(ReleaseRecord.DEPLOYED))
                .forEach(entry -> writer.patch(
                        entry.ref(),
                        live -> store.patchTo(store.recordIn(live).withInfo("status", ReleaseRecord.SUPERSEDED)),
                        ObjectPlans.MANAGER));
    }

    /** Makes this resource the holder of the release, in place of any other of its stack. */
    void mark(ReleaseHistory history, Predicate<Mark> isOfThisStack) {
        ObjectRef name = release.inputs().ref();
        List<Mark> marks = history.marks(name);
        Predicate<Mark> superseded = mark -> isOfThisStack.test(mark) && !mark.equals(release.mark());
        history.latestEntry()
                .filter(latest ->
                        !marks.contains(release.mark()) || marks.stream().anyMatch(superseded))
                .ifPresent(latest -> {
                    Obj skeleton = Metadata.UID.set(latest.ref().skeleton(), Metadata.UID.in(latest.object()));
                    writer.apply(Mark.withLastingClaim(skeleton), managerFor(latest.ref()));
                    unmark(latest, superseded);
                });
    }

    /** {@code which} is asked about marks for the release's name. */
    void unmark(RecordStore.Entry entry, Predicate<Mark> which) {
        writer.patch(
                entry.ref(),
                live -> {
                    Holders all = Holders.of(live);
                    List<Holder> chosen = all.all().stream()
                            .filter(holder ->
                                    which.test(holder.mark().on(release.inputs().ref())))
                            .toList();
                    return new Holders(chosen, Optional.empty(), Optional.empty()).patchRemovingOthers(live);
                },
                ObjectPlans.MANAGER);
    }

    /** Oldest first, so that a run which stops here leaves the latest. */
    void delete(List<RecordStore.Entry> entries) {
        entries.forEach(entry -> writer.delete(entry.ref()));
    }

    private String managerFor(ObjectRef recordObject) {
        return release.mark().on(recordObject).manager(release.urn());
    }
}
