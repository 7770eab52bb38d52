package io.kubessa.common;

/** The names and forms that the plugin and the SDK agree on. Programs and plugins of other releases rely on them. */
public final class SdkContract {
    public static final String PACKAGE = "kubernetes";

    public static final String DIRECTORY = "kubernetes:kustomize/v2:Directory";
    public static final String CONFIG_FILE = "kubernetes:yaml/v2:ConfigFile";
    public static final String CONFIG_GROUP = "kubernetes:yaml/v2:ConfigGroup";

    public static final String CHART = "kubernetes:helm.sh/v4:Chart";
    public static final String RELEASE = "kubernetes:helm.sh/v3:Release";

    /** The function by which the SDK tells Kubessa from the official plugin. */
    public static final String INFO = "kubernetes:kubessa:info";

    /** The function that gives a component's objects to the SDK's transformations. */
    public static final String RENDER = "kubernetes:kubessa:render";

    /** The input that holds those top-level keys of an object for which the SDK has no field. */
    public static final String ADDITIONAL_FIELDS = "additionalFields";

    private SdkContract() {}

    /** A path of fields and indexes as a list of strings and numbers, in which any key can be written. */
    public static Json writePath(FieldPath path) {
        return Json.array(path.steps().stream()
                .map(step -> step instanceof Step.Field field
                        ? Json.of(field.name())
                        : Json.of(((Step.Index) step).position())));
    }

    public static FieldPath readPath(Json list) {
        return new FieldPath(list.items().stream()
                .<Step>map(step -> step.unwrapped() instanceof Json.Num
                        ? new Step.Index((int) step.numberOr(0))
                        : new Step.Field(step.text()))
                .toList());
    }
}
