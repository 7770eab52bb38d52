package io.kubessa.release;

import io.kubessa.common.ObjectRef;
import io.kubessa.helm.RecordStore;
import io.kubessa.helm.ReleaseRecord;
import io.kubessa.run.ProviderContext;
import io.kubessa.settings.HelmSettings;
import io.kubessa.ssa.Holders;
import io.kubessa.ssa.Mark;
import io.kubessa.support.Tasks;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A release's records.
 *
 * @param entries all of them, oldest first
 * @param recent the last one that was deployed and those after it, whose objects may exist too
 */
record ReleaseHistory(RecordStore store, List<RecordStore.Entry> entries, List<ReleaseRecord> recent) {
    static RecordStore storeFor(ProviderContext context, String namespace) {
        return new RecordStore(
                context.cluster(), HelmSettings.of(context.settings()).storesInConfigMaps(), namespace);
    }

    static ReleaseHistory read(ProviderContext context, ReleaseInputs release) {
        RecordStore store = storeFor(context, release.namespace());
        List<RecordStore.Entry> entries = store.list(release.name());
        var history = new ReleaseHistory(
                store,
                entries,
                Tasks.forEach(
                        entries.subList(
                                firstRecent(entries.stream()
                                        .map(RecordStore.Entry::status)
                                        .toList()),
                                entries.size()),
                        store::read));
        SecretPlaces places = history.secretPlaces();
        history.recent.forEach(record -> context.secrets().learn(places.markValues(record.values())));
        return history;
    }

    /** A run may stop when it has superseded one revision and not yet deployed the next. */
    static int firstRecent(List<String> statuses) {
        int uninstalled = statuses.lastIndexOf(ReleaseRecord.UNINSTALLED);
        int deployed = statuses.lastIndexOf(ReleaseRecord.DEPLOYED);
        int settled = deployed > uninstalled ? deployed : statuses.lastIndexOf(ReleaseRecord.SUPERSEDED);
        return settled > uninstalled ? settled : Math.max(0, Math.min(uninstalled + 1, statuses.size() - 1));
    }

    Optional<ReleaseRecord> latest() {
        return recent.isEmpty() ? Optional.empty() : Optional.of(recent.get(recent.size() - 1));
    }

    Optional<RecordStore.Entry> latestEntry() {
        return entries.isEmpty() ? Optional.empty() : Optional.of(entries.get(entries.size() - 1));
    }

    long latestRevision() {
        return latestEntry().map(RecordStore.Entry::revision).orElse(0L);
    }

    /** Empty if no install has succeeded, or the release is being uninstalled or has been. */
    Optional<ReleaseRecord> deployed() {
        return recent.stream()
                .limit(1)
                .filter(record ->
                        Set.of(ReleaseRecord.DEPLOYED, ReleaseRecord.SUPERSEDED).contains(record.status()))
                .filter(record ->
                        recent.stream().noneMatch(later -> later.status().equals(ReleaseRecord.UNINSTALLING)))
                .findFirst();
    }

    /** The revisions whose objects may exist. */
    List<ReleaseRecord> installed() {
        return recent.stream()
                .filter(record -> !record.status().equals(ReleaseRecord.UNINSTALLED))
                .toList();
    }

    /** The marks on the newest record that has any. Those that helm writes have none. */
    List<Mark> marks(ObjectRef release) {
        return entries.stream()
                .map(entry -> marksOn(entry, release))
                .reduce(List.of(), (older, newer) -> newer.isEmpty() ? older : newer);
    }

    static List<Mark> marksOn(RecordStore.Entry entry, ObjectRef release) {
        return Holders.of(entry.object()).all().stream()
                .map(holder -> holder.mark().on(release))
                .toList();
    }

    SecretPlaces secretPlaces() {
        return entries.stream()
                .map(entry -> SecretPlaces.on(entry.object()))
                .reduce(SecretPlaces.NONE, SecretPlaces::and);
    }
}
