package io.kubessa.plan;

/** Someone wrote the object between our read and our dry run, so comparing the two would show their change as ours. */
final class ObjectMoved extends RuntimeException {
    private static final long serialVersionUID = 1L;

    ObjectMoved() {
        super(null, null, false, false);
    }
}
