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

    /** The ID is "" in a preview of a new resource. */
    record Registered(String urn, String id) {}

    /** Registers the component itself, with the options and dependencies that it was given, and gives its URN. */
    String registerComponent();

    /** Ends when the engine has finished with the child. */
    CompletableFuture<Registered> registerChild(
            String parent, String type, String name, Obj inputs, List<String> dependsOn, Options options);
}
