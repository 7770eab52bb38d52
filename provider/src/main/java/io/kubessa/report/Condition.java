package io.kubessa.report;

import java.util.List;

/** What {@code --fail-on} can ask about. */
public enum Condition {
    DELETE,
    REPLACE,
    DRIFT,
    UNCHECKED,
    RESTART,
    CHANGE;

    public boolean holdsFor(Report report) {
        List<ObjectReport> objects = report.objects();
        List<Report.OtherResource> others = report.otherResources();
        return switch (this) {
            case DELETE ->
                report.count(Action.DELETED) + report.count(Reason.Code.DELETE_REFUSED) > 0
                        || others.stream().anyMatch(other -> other.loses(Action.DELETED));
            case REPLACE ->
                report.count(Action.REPLACED) > 0 || others.stream().anyMatch(other -> other.loses(Action.REPLACED));
            case DRIFT -> objects.stream().anyMatch(ObjectReport::hasDrift);
            case UNCHECKED -> report.count(Reason.Code.UNCHECKED) > 0 || report.status() != Report.Status.COMPLETE;
            case RESTART -> report.count(Reason.Code.RESTART) > 0;
            case CHANGE -> objects.stream().anyMatch(object -> object.action().isChange()) || !others.isEmpty();
        };
    }

    @Override
    public String toString() {
        return Codes.of(this);
    }
}
