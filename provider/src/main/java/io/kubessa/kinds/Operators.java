package io.kubessa.kinds;

import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.ObjectRef.Identity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds, among objects that are installed together, those that must be there to clear a custom resource's finalizers. */
public final class Operators {
    private static final String RBAC = "rbac.authorization.k8s.io";

    /** A workload with one binding of its service account, and the roles that this gives it. */
    private record Grant(Obj workload, Optional<Obj> account, Obj binding, List<Obj> roles) {
        Stream<Obj> objects() {
            return Stream.of(Stream.of(workload, binding), account.stream(), roles.stream())
                    .flatMap(part -> part);
        }

        /** A role that the cluster brings cannot be read here, and only one is known to cover every kind. */
        boolean mayChange(GroupKind kind, boolean evenAsOneOfAll) {
            return (evenAsOneOfAll && binding.text("roleRef", "name").equals("cluster-admin"))
                    || roles.stream()
                            .flatMap(role -> role.get("rules").items().stream())
                            .filter(rule -> evenAsOneOfAll || ResourceRules.lists(rule, "apiGroups", kind.group()))
                            .anyMatch(rule -> ResourceRules.covers(rule, kind)
                                    && Stream.of("update", "patch", "*")
                                            .anyMatch(verb -> ResourceRules.lists(rule, "verbs", verb)));
        }
    }

    private final Map<Identity, Obj> objects = new LinkedHashMap<>();
    private final List<Obj> workloads;
    private final Set<GroupKind> defined;
    private final List<Grant> grants = new ArrayList<>();

    public Operators(List<Obj> all) {
        all.forEach(object -> objects.put(ObjectRef.of(object).identity(), object));
        defined = all.stream()
                .filter(Definitions::isDefinition)
                .map(Definitions::kindDefinedBy)
                .collect(Collectors.toSet());
        workloads = all.stream().filter(PodTemplates::keepsRunning).toList();
        Map<Identity, List<Obj>> byAccount = workloads.stream().collect(Collectors.groupingBy(Operators::accountOf));
        for (Obj binding : all) {
            if (isRbac(binding, "(Cluster)?RoleBinding")) {
                accountsIn(binding)
                        .forEach(account -> byAccount
                                .getOrDefault(account, List.of())
                                .forEach(workload -> grants.add(new Grant(
                                        workload,
                                        Optional.ofNullable(objects.get(account)),
                                        binding,
                                        rolesOf(binding)))));
            }
        }
    }

    /**
     * The workloads that may change the kind's objects, with their service accounts, roles and bindings. Where the kind
     * is defined here and no role tells who acts on it, every workload may be its operator.
     */
    public List<Obj> of(GroupKind kind) {
        List<Obj> entitled = grants.stream()
                .filter(grant -> grant.mayChange(kind, defined.contains(kind)))
                .map(Grant::workload)
                .toList();
        List<Obj> operators = entitled.isEmpty() && defined.contains(kind) ? workloads : entitled;
        Set<ObjectRef> refs = operators.stream().map(ObjectRef::of).collect(Collectors.toSet());
        return Stream.concat(
                        operators.stream(),
                        grants.stream()
                                .filter(grant -> refs.contains(ObjectRef.of(grant.workload())))
                                .flatMap(Grant::objects))
                .toList();
    }

    private List<Obj> rolesOf(Obj binding) {
        String kind = binding.text("roleRef", "kind");
        String namespace = kind.equals("Role") ? ObjectRef.of(binding).namespace() : "";
        Obj role = objects.get(new Identity(new GroupKind(RBAC, kind), namespace, binding.text("roleRef", "name")));
        if (role == null) {
            return List.of();
        }
        Stream<Obj> aggregated = role.get("aggregationRule", "clusterRoleSelectors").items().stream()
                .flatMap(selector -> objects.values().stream()
                        .filter(other -> isRbac(other, "ClusterRole") && LabelSelectors.selects(selector, other)));
        return Stream.concat(Stream.of(role), aggregated).toList();
    }

    private static Stream<Identity> accountsIn(Obj binding) {
        return binding.get("subjects").items().stream()
                .filter(subject -> subject.text("kind").equals("ServiceAccount"))
                .map(subject -> account(
                        subject.text("namespace").isEmpty()
                                ? ObjectRef.of(binding).namespace()
                                : subject.text("namespace"),
                        subject.text("name")));
    }

    private static Identity accountOf(Obj workload) {
        Json pod = PodTemplates.of(workload).get("spec");
        return account(
                ObjectRef.of(workload).namespace(),
                Stream.of(pod.text("serviceAccountName"), pod.text("serviceAccount"))
                        .filter(name -> !name.isEmpty())
                        .findFirst()
                        .orElse("default"));
    }

    private static Identity account(String namespace, String name) {
        return new Identity(new GroupKind("", "ServiceAccount"), namespace, name);
    }

    private static boolean isRbac(Obj object, String kinds) {
        return GroupKind.of(object).group().equals(RBAC) && object.text("kind").matches(kinds);
    }
}
