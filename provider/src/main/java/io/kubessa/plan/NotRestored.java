package io.kubessa.plan;

/** Why an object that has vanished is not created again. */
public sealed interface NotRestored {
    record OnlyPatched() implements NotRestored {}

    /** Nothing shows that this is the cluster that it was deployed to. */
    record UnknownCluster(String cluster) implements NotRestored {}

    record DriftSetting() implements NotRestored {}
}
