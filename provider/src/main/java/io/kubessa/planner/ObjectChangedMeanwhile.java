package io.kubessa.planner;

/** Someone wrote the object between our read and our dry run, so comparing the two would show their change as ours. */
final class ObjectChangedMeanwhile extends RuntimeException {
    private static final long serialVersionUID = 1L;

    ObjectChangedMeanwhile() {
        super(null, null, false, false);
    }
}
