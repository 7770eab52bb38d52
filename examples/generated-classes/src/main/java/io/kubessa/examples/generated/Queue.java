package io.kubessa.examples.generated;

import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Required;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;

/** A kind whose CRD is made from this class. */
@Group("messaging.kubessa.io")
@Version("v1")
public class Queue extends CustomResource<Queue.Spec, Void> implements Namespaced {
    /** The annotations become rules of the CRD's schema. */
    public record Spec(@Required String topic, @Min(1) int partitions) {}
}
