package io.kubessa.sdk;

import com.pulumi.core.Output;
import com.pulumi.core.annotations.Import;
import com.pulumi.resources.InputArgs;
import java.util.Arrays;

/** Fills the {@code @Import} fields of an arguments class by name. Pulumi reads inputs from nowhere else. */
final class ImportedFields {
    private ImportedFields() {}

    static boolean has(InputArgs args, String name) {
        return Arrays.stream(args.getClass().getDeclaredFields())
                .anyMatch(field -> field.getName().equals(name) && field.isAnnotationPresent(Import.class));
    }

    static void set(InputArgs args, String name, Output<?> value) {
        try {
            args.getClass().getDeclaredField(name).set(args, value);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(args.getClass().getName() + " has no input " + name, e);
        }
    }
}
