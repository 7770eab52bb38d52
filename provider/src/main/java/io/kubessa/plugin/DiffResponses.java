package io.kubessa.plugin;

import io.kubessa.common.Step;
import io.kubessa.resource.DiffAnswer;
import java.util.List;
import java.util.stream.Stream;
import pulumirpc.Provider.DiffResponse;
import pulumirpc.Provider.PropertyDiff;

/** The message that answers a Diff or a DiffConfig call. */
final class DiffResponses {
    private DiffResponses() {}

    static DiffResponse of(DiffAnswer diff) {
        DiffResponse.Builder response = DiffResponse.newBuilder()
                .setChanges(diff.differs() ? DiffResponse.DiffChanges.DIFF_SOME : DiffResponse.DiffChanges.DIFF_NONE)
                .setDeleteBeforeReplace(diff.deleteBeforeReplace())
                .setHasDetailedDiff(true)
                .addAllDiffs(topLevelKeys(diff.entries().stream()))
                .addAllReplaces(topLevelKeys(diff.entries().stream().filter(DiffAnswer.Entry::replaces)));
        for (DiffAnswer.Entry entry : diff.entries()) {
            PropertyDiff.Kind kind =
                    PropertyDiff.Kind.valueOf(entry.kind().name() + (entry.replaces() ? "_REPLACE" : ""));
            response.putDetailedDiff(
                    entry.path().toString(),
                    PropertyDiff.newBuilder()
                            .setKind(kind)
                            .setInputDiff(entry.inputsOnly())
                            .build());
        }
        return response.build();
    }

    private static List<String> topLevelKeys(Stream<DiffAnswer.Entry> entries) {
        return entries.map(entry -> ((Step.Field) entry.path().steps().get(0)).name())
                .distinct()
                .toList();
    }
}
