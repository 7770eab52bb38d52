package io.kubessa.manifest;

import io.kubessa.common.Annotation;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.ObjectRef.Identity;
import io.kubessa.kinds.AdmissionRules;
import io.kubessa.kinds.BuiltInKinds;
import io.kubessa.kinds.Definitions;
import io.kubessa.kinds.Operators;
import io.kubessa.kinds.Webhooks;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The order that a component's objects need although nothing declares it: a webhook comes after its server, a claim
 * after its StorageClass, and a custom resource after its operator, so that it is also deleted before it. Where that would
 * close a cycle, it is left out.
 */
public final class ImpliedOrder {
    private final List<Obj> objects;
    private final boolean skipsAwait;
    private final Operators operators;
    private final Map<GroupKind, Obj> definitions = new HashMap<>();
    private final Map<Identity, List<Identity>> declared = new HashMap<>();
    private final Map<Identity, Set<Identity>> implied = new HashMap<>();
    private final Map<GroupKind, List<Identity>> servingKind = new HashMap<>();
    private final List<Served> awaitedWebhooks = new ArrayList<>();

    /** One webhook of a configuration, whose server is among the objects. */
    private record Served(Obj configuration, Json webhook, List<Obj> servers) {}

    public ImpliedOrder(List<InstallOrder.Entry> entries, boolean skipsAwait) {
        this.skipsAwait = skipsAwait;
        objects = entries.stream().map(entry -> entry.manifest().object()).toList();
        operators = new Operators(objects);
        entries.forEach(entry -> declared.put(entry.identity(), entry.dependsOn()));
        objects.stream()
                .filter(Definitions::isDefinition)
                .forEach(definition -> definitions.put(Definitions.kindDefinedBy(definition), definition));
        List<Served> webhooks = objects.stream()
                .flatMap(object -> Webhooks.failingClosedIn(object).stream()
                        .map(webhook -> new Served(object, webhook, Webhooks.serversOf(webhook, objects))))
                .filter(served -> !served.servers().isEmpty())
                .toList();
        webhooks.forEach(served ->
                served.servers().forEach(server -> order(idOf(server), idOf(served.configuration()))));
        for (Obj object : objects) {
            if (isCustom(idOf(object))) {
                serving(GroupKind.of(object)).forEach(operator -> order(operator, idOf(object)));
            }
        }
        webhooks.stream().filter(this::isAwaited).forEach(awaitedWebhooks::add);
        webhooks.forEach(served -> objects.forEach(object -> placeAround(served, object)));
        objects.stream().filter(AdmissionRules::isRule).forEach(this::placeBeforeWhatItGoverns);
    }

    /** What goes in before the object, beyond what it depends on by declaration. */
    public Set<Identity> before(Identity object) {
        return implied.getOrDefault(object, Set.of());
    }

    /**
     * What another component's objects follow if they are of the kind that this object defines. Nothing in it comes after
     * a custom resource, which could in turn be waiting for that other component.
     */
    public List<Identity> servingKindOf(Obj definition) {
        if (!Definitions.isDefinition(definition)) {
            return List.of();
        }
        GroupKind kind = Definitions.kindDefinedBy(definition);
        Obj sample = new ObjectRef(kind.group() + "/v1", kind.kind(), "", "").skeleton();
        Stream<Identity> webhooks = awaitedWebhooks.stream()
                .filter(served -> Webhooks.sees(served.webhook(), sample))
                .map(served -> idOf(served.configuration()));
        return Stream.concat(serving(kind).stream(), webhooks)
                .distinct()
                .filter(id -> withAllBefore(id).stream().noneMatch(ImpliedOrder::isCustom))
                .toList();
    }

    private List<Identity> serving(GroupKind kind) {
        return servingKind.computeIfAbsent(
                kind,
                key -> Stream.concat(
                                operators.of(kind).stream(),
                                Webhooks.serversOf(
                                        Webhooks.conversionIn(definitions.getOrDefault(kind, Obj.EMPTY)), objects)
                                        .stream())
                        .map(ImpliedOrder::idOf)
                        .distinct()
                        .toList());
    }

    /**
     * What a webhook would refuse waits for it, unless the server may need it: that is whatever is built in and lies in
     * the server's namespace or in none. Without a wait for the server nothing tells when it is up, so all goes in before.
     */
    private void placeAround(Served served, Obj object) {
        Identity id = idOf(object);
        Identity configuration = idOf(served.configuration());
        boolean serverMayNeedIt = !isCustom(id)
                && (id.namespace().isEmpty()
                        || id.namespace().equals(idOf(served.servers().get(0)).namespace()));
        boolean seen = Webhooks.sees(served.webhook(), object)
                && Webhooks.failingClosedIn(object).isEmpty();
        boolean podsSeen = Webhooks.seesPodsOf(served.webhook(), object);
        boolean waits =
                (!serverMayNeedIt || (podsSeen && Webhooks.isOptIn(served.webhook()))) && (!seen || isAwaited(served));
        if ((seen || podsSeen) && !(waits && order(configuration, id))) {
            order(id, configuration);
        }
    }

    /** Otherwise an object could be refused by the old rule before the run knows that the rule changes. */
    private void placeBeforeWhatItGoverns(Obj rule) {
        objects.stream()
                .filter(object -> AdmissionRules.governs(rule, object))
                .forEach(object -> order(idOf(rule), idOf(object)));
    }

    private boolean isAwaited(Served served) {
        return !skipsAwait && served.servers().stream().noneMatch(Annotation.SKIP_AWAIT::isTrueOn);
    }

    /** Whether {@code first} now goes in before {@code second}. */
    public boolean order(Identity first, Identity second) {
        if (withAllBefore(first).contains(second)) {
            return false;
        }
        implied.computeIfAbsent(second, key -> new LinkedHashSet<>()).add(first);
        return true;
    }

    private Set<Identity> withAllBefore(Identity start) {
        var found = new HashSet<>(List.of(start));
        var open = new ArrayDeque<>(found);
        while (!open.isEmpty()) {
            Identity id = open.remove();
            Stream.concat(declared.getOrDefault(id, List.of()).stream(), before(id).stream())
                    .filter(found::add)
                    .forEach(open::add);
        }
        return found;
    }

    private static boolean isCustom(Identity id) {
        return !BuiltInKinds.contains(id.groupKind());
    }

    private static Identity idOf(Obj object) {
        return ObjectRef.of(object).identity();
    }
}
