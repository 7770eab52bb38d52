package io.kubessa.examples.customresource;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import org.jspecify.annotations.Nullable;

/** The kind that crd.yaml defines. The class's name is the kind's. */
@Group("example.kubessa.io")
@Version("v1")
public class Backup extends CustomResource<Backup.Spec, Void> implements Namespaced {
    /** A null field is left out of the object. */
    public record Spec(
            String schedule, long maxBytes, @Nullable Integer keepDays) {}
}
