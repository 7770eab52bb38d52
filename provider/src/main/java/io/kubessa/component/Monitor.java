package io.kubessa.component;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The engine, as one Construct call sees it. */
public interface Monitor {
    /** The options that a transformation chose for one child. */
    record Options(List<String> ignoreChanges, Optional<Boolean> protect, Optional<Boolean> retainOnDelete) {
        static Options of(Json options) {
            return new Options(
                    options.get("ignoreChanges").items().stream()
                            .map(Json::text)
                            .toList(),
                    flag(options, "protect"),
                    flag(options, "retainOnDelete"));
        }

        private static Optional<Boolean> flag(Json options, String key) {
            return options.get(key).isPresent() ? Optional.of(options.flag(key)) : Optional.empty();
        }
    }

    /** What became of a resource's step. */
    enum Result {
        DONE,
        /** Something that it depends on has failed, or it is new and not targeted. The engine does not say which. */
        SKIPPED,
        /** Only under {@code --continue-on-error}: otherwise the run ends. */
        FAILED
    }

    /** The ID is "" in a preview of a new resource. */
    record Registered(String urn, String id, Result result) {}

    /** What the component depends on, by its options and through its inputs. */
    List<String> dependencies();

    /** Whether only a failure leaves resources out or values unknown, unlike in a preview, a destroy or with {@code --target}. */
    boolean skipsOnlyForFailures();

    /** Registers the component itself, with the options that it was given. */
    Registered registerComponent(List<String> dependsOn);

    /** Ends when the engine has finished with the child. */
    CompletableFuture<Registered> registerChild(
            String parent, String type, String name, Obj inputs, List<String> dependsOn, Options options);

    /** Reads a child's object again, and makes that its outputs for the rest of the program and in the state. */
    void refreshOutputs(Registered child);
}
