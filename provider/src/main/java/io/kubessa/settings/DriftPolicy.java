package io.kubessa.settings;

/** What a run does about a declared field that a person's tool changed or that is gone. */
public enum DriftPolicy {
    RESTORE,
    REPORT,
    /** Like REPORT, but objects whose inputs have not changed are not looked at. */
    IGNORE
}
