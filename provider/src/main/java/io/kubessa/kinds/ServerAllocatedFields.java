package io.kubessa.kinds;

import io.kubessa.common.FieldPath;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Step;
import io.kubessa.support.Metadata;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Values that a dry run makes up and that the real write will choose anew. A preview shows them as unknown. */
public final class ServerAllocatedFields {
    private static final FieldPath PORTS = FieldPath.of("spec", "ports");

    private ServerAllocatedFields() {}

    /** Adds what is known only once the object exists, to a dry run's result or to inputs that have had none. */
    public static Obj onNewObject(Obj object) {
        FieldPath address = FieldPath.of("spec", "clusterIP");
        boolean getsAddress = GroupKind.of(object).equals(Kinds.SERVICE)
                && object.get("spec").isContainer()
                && !address.in(object).isPresent()
                && !object.text("spec", "type").equals("ExternalName");
        return (getsAddress ? address.set(object, Json.UNKNOWN) : object).with("status", Json.UNKNOWN);
    }

    /**
     * A dry run keeps the resourceVersion, and whatever copies it must show as changing. An unknown one would make all
     * of the metadata unknown in some SDKs, the name included, and so replace whatever uses that.
     */
    public static Obj withNextVersion(Obj object) {
        String version = Metadata.VERSION.in(object).text();
        return version.matches("\\d{1,18}")
                ? Metadata.VERSION.set(object, Json.of(String.valueOf(Long.parseLong(version) + 1)))
                : object;
    }

    /** {@code live} is empty for a new object. */
    public static Obj asUnknown(Obj result, Obj body, Obj live) {
        Obj marked = result;
        List<FieldPath> places = places(result).toList();
        List<Json> real = Stream.of(body, live)
                .flatMap(source -> places(source).map(place -> place.in(source)))
                .toList();
        for (FieldPath place : places) {
            Json value = place.in(result);
            boolean chosen = real.contains(value) || (value.items().size() == 1 && real.contains(value.item(0)));
            marked = value.isPresent() && !chosen ? place.set(marked, Json.UNKNOWN) : marked;
        }
        return marked;
    }

    static Stream<FieldPath> nodePorts(Obj service) {
        Stream<FieldPath> ports = IntStream.range(0, PORTS.in(service).items().size())
                .mapToObj(i -> PORTS.child(new Step.Index(i)).child("nodePort"));
        return Stream.concat(ports, Stream.of(FieldPath.of("spec", "healthCheckNodePort")));
    }

    private static Stream<FieldPath> places(Obj object) {
        return switch (GroupKind.of(object).toString()) {
            case "Service" ->
                Stream.concat(
                        nodePorts(object),
                        Stream.of(FieldPath.of("spec", "clusterIP"), FieldPath.of("spec", "clusterIPs")));
            case "Job.batch" ->
                Stream.of(
                        FieldPath.of("spec", "selector"),
                        FieldPath.of("spec", "template", "metadata", "labels", "controller-uid"),
                        FieldPath.of("spec", "template", "metadata", "labels", "batch.kubernetes.io/controller-uid"));
            default -> Stream.empty();
        };
    }
}
