package io.kubessa.kinds;

import io.kubessa.common.FieldPath;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import java.util.List;
import java.util.stream.Stream;

/** Services, and what else is reached at an address. */
public final class Services {
    private Services() {}

    public static boolean isService(Json object) {
        return GroupKind.of(object).equals(Kinds.SERVICE);
    }

    /** Whether being ready means that a load balancer has given the object an address. */
    public static boolean waitsForAddress(Json object) {
        return object.text("kind").equals("Ingress")
                || object.text("spec", "type").equals("LoadBalancer");
    }

    /** Whether an update leaves a Service with the pods and the address that it had. */
    public static boolean keepsItsEndpoints(Obj before, Obj after) {
        return isService(after)
                && Stream.of("selector", "type", "clusterIP")
                        .allMatch(key -> before.get("spec", key).plain().equals(after.get("spec", key)))
                && (!before.text("spec", "type").equals("LoadBalancer")
                        || after.get("status", "loadBalancer", "ingress").isPresent());
    }

    /** A new Service without the node ports that the old one holds, and will have given back by then. */
    public static Obj withoutPortsHeldBy(Obj old, Obj body) {
        if (!isService(old)) {
            return body;
        }
        List<Json> held =
                ServerAllocatedFields.nodePorts(old).map(port -> port.in(old)).toList();
        Obj free = body;
        for (FieldPath port : ServerAllocatedFields.nodePorts(body).toList()) {
            free = held.contains(port.in(body)) ? port.set(free, Json.ABSENT) : free;
        }
        return free;
    }

    /** Whether the live Service is headless by this field. The server keeps it so when the field is dropped. */
    public static boolean makesItHeadless(Obj live, FieldPath path) {
        return isService(live)
                && path.equals(FieldPath.of("spec", "clusterIP"))
                && path.in(live).text().equals("None");
    }
}
