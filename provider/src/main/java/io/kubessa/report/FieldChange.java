package io.kubessa.report;

import io.kubessa.common.Json;
import java.util.List;

/**
 * One value that differs, with no secret in it. An absent side has no value.
 *
 * @param applied false if the field stays as it is
 * @param writers the other managers that set the live value
 */
public record FieldChange(String path, Json before, Json after, Cause cause, boolean applied, List<Writer> writers) {
    public enum Cause {
        PROGRAM,
        DEFAULT,
        SERVER,
        REPAIR,
        DRIFT,
        /** A person set a field that the program does not declare. */
        ADDED
    }

    /** {@code time} is that of the manager's last write to the object, or "". */
    public record Writer(String manager, String time) {}

    public boolean isDrift() {
        return cause == Cause.DRIFT || cause == Cause.ADDED;
    }

    FieldChange notApplied() {
        return new FieldChange(path, before, after, cause, false, writers);
    }
}
