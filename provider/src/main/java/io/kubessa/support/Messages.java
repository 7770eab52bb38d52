package io.kubessa.support;

/** The one way for text to reach the user. Whoever implements it masks secrets. */
public interface Messages {
    /** A warning with these words says that a preview lacks objects, so that its report is partial. */
    String NOT_KNOWN_YET = "is not known yet";

    /** So does one with these. */
    String CANNOT_BE_PREVIEWED = "cannot be previewed";

    void info(String text);

    void warn(String text);

    /** Progress, shown in the resource's row until the next status replaces it. */
    void status(String text);

    /** Warns unless a warning with this key has been given in this run. */
    void warnOnce(String key, String text);
}
