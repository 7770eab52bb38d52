package io.kubessa.sdk;

import com.pulumi.resources.CustomResourceOptions;
import io.fabric8.kubernetes.api.model.HasMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Some fields of an object that somebody else owns. Declare the object's name and namespace, and only the fields to set.
 * A field that another manager holds needs {@link ObjectEditor#force}.
 *
 * <p>A patch never creates or deletes the object. Deleting the patch gives up its fields.
 *
 * @param <T> the class that the live object is read as
 */
public final class KubePatch<T extends HasMetadata> extends KubeObject<T> {
    /** Declares the fields that are set in a fabric8 object. */
    public KubePatch(String name, T fields) {
        this(name, fields, null);
    }

    /** Declares the fields that are set in a fabric8 object, with resource options. */
    public KubePatch(String name, T fields, @Nullable CustomResourceOptions options) {
        super(name, ResourceDeclaration.patch(name, () -> Manifest.of(fields), options));
    }

    /** Declares the fields of a manifest. */
    public KubePatch(String name, Manifest<T> fields) {
        this(name, fields, null);
    }

    /** Declares the fields of a manifest, with resource options. */
    public KubePatch(String name, Manifest<T> fields, @Nullable CustomResourceOptions options) {
        super(name, ResourceDeclaration.patch(name, () -> fields, options));
    }
}
