package io.kubessa.report;

/** What a run does to an object, the riskiest first. */
public enum Action {
    /** The run fails at this object. */
    REFUSED,
    DELETED,
    REPLACED,
    /** It is put back as the program declares it. */
    RESTORED,
    UPDATED,
    CREATED,
    ADOPTED,
    /** Another resource of the stack holds it from now on. */
    MOVED,
    HANDED_OVER,
    /** Its resource leaves the stack, and the object stays. */
    RELEASED,
    /** It differs from the program, and stays so. */
    LEFT,
    UNCHANGED;

    public boolean isChange() {
        return this != LEFT && this != UNCHANGED;
    }

    String label() {
        return this == LEFT ? "left with a warning" : Codes.of(this).replace('-', ' ');
    }
}
