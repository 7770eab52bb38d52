package io.kubessa.ssa;

import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import java.util.List;
import java.util.regex.Pattern;

/** One entry of {@code metadata.managedFields}. {@code entry} is the entry as the server wrote it. */
public record Owner(Obj entry, FieldSet fields) {
    private static final Pattern PLUGINS_NAME = Pattern.compile("pulumi-(resource-)?kubernetes.*");

    public static Owner applying(String manager, String apiVersion, FieldSet fields) {
        Obj entry = Obj.EMPTY
                .with("manager", manager)
                .with("operation", "Apply")
                .with("apiVersion", apiVersion)
                .with("fieldsType", "FieldsV1");
        return new Owner(entry, fields);
    }

    /** The object's entries, apart from the pins. */
    public static List<Owner> allOf(Json object) {
        return Ownership.of(object, "").others();
    }

    public static List<String> managersOf(Json object) {
        return allOf(object).stream().map(Owner::manager).distinct().toList();
    }

    /** The entry in which the manager's applies to the object are booked, as text; absent if there is none. */
    public static Json applyEntry(Json object, String manager) {
        return object.get("metadata", "managedFields").items().stream()
                .filter(entry -> isApplyBy(entry, manager))
                .findFirst()
                .orElse(Json.ABSENT);
    }

    /** Whether the entry is a Pulumi resource's. One with a manager name of its own shows in what it applies. */
    public static boolean isResource(Json entry) {
        Json metadata = entry.get("fieldsV1", "f:metadata");
        return (isPluginsName(entry.text("manager")) && !Pin.isPin(entry))
                || (entry.text("operation").equals("Apply")
                        && (metadata.get("f:annotations", "f:" + Annotation.PATCH_FIELD_MANAGER.key())
                                        .isPresent()
                                || metadata.get("f:labels").fields().keySet().stream()
                                        .anyMatch(label -> label.startsWith("f:" + Mark.LABEL_PREFIX))));
    }

    /** Whether the name is one that this plugin or the official one gives its managers. */
    public static boolean isPluginsName(String manager) {
        return PLUGINS_NAME.matcher(manager).matches();
    }

    public String manager() {
        return entry.text("manager");
    }

    public boolean isApplyBy(String manager) {
        return isApplyBy(entry, manager);
    }

    /** Whether this is a client-side write to the object itself. */
    public boolean isUpdate() {
        return entry.text("operation").equals("Update")
                && entry.text("subresource").isEmpty();
    }

    public boolean owns(FieldPath path) {
        return fields.at(path).member();
    }

    public Owner withFields(FieldSet others) {
        return new Owner(entry, others);
    }

    public Owner inVersion(String apiVersion) {
        return new Owner(entry.with("apiVersion", apiVersion), fields);
    }

    public Obj toJson() {
        return entry.with("fieldsV1", fields.toJson());
    }

    @Override
    public String toString() {
        String subresource = entry.text("subresource");
        return manager() + (subresource.isEmpty() ? "" : " through /" + subresource);
    }

    private static boolean isApplyBy(Json entry, String manager) {
        return entry.text("manager").equals(manager)
                && entry.text("operation").equals("Apply")
                && entry.text("subresource").isEmpty();
    }
}
