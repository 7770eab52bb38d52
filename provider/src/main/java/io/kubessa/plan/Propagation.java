package io.kubessa.plan;

import io.kubessa.common.Annotation;
import io.kubessa.common.Json.Obj;
import java.util.Optional;
import java.util.stream.Stream;

/** What becomes of the objects that a deleted one owns. */
public enum Propagation {
    FOREGROUND("Foreground"),
    BACKGROUND("Background"),
    ORPHAN("Orphan");

    private final String apiName;

    Propagation(String apiName) {
        this.apiName = apiName;
    }

    /** Empty if the annotation names no policy. */
    public static Optional<Propagation> chosenIn(Obj inputs) {
        String text = Annotation.DELETION_PROPAGATION_POLICY.on(inputs);
        return text.isEmpty()
                ? Optional.of(FOREGROUND)
                : Stream.of(values())
                        .filter(policy -> policy.apiName.equalsIgnoreCase(text))
                        .findFirst();
    }

    public String apiName() {
        return apiName;
    }
}
