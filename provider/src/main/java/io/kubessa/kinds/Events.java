package io.kubessa.kinds;

import io.kubessa.common.Json;
import io.kubessa.common.ObjectRef;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The warnings that controllers record about an object. */
public final class Events {
    private Events() {}

    /** Stands for all events of the namespace that holds the object's. */
    public static ObjectRef about(Json object) {
        String namespace = ObjectRef.of(object).namespace();
        return new ObjectRef("v1", "Event", namespace.isEmpty() ? "default" : namespace, "");
    }

    /** A field selector. */
    public static String warningsAbout(Json object) {
        return "type=Warning,involvedObject.uid=" + object.text("metadata", "uid");
    }

    /** The reason and message of the one that last occurred. */
    public static Optional<String> latest(Stream<Json> events) {
        return events.max(Comparator.comparing(Events::lastSeen)).map(Conditions::explain);
    }

    /** Controllers fill in different ones of these. All are in UTC, so they compare as text. */
    private static String lastSeen(Json event) {
        return Collections.max(List.of(
                event.text("lastTimestamp"), event.text("series", "lastObservedTime"), event.text("eventTime")));
    }
}
