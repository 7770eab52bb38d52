package io.kubessa.planner;

import static io.kubessa.common.Literals.object;
import static java.util.stream.Collectors.joining;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import io.kubessa.cluster.ApiError;
import io.kubessa.cluster.ClusterView;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Plan;
import io.kubessa.plan.Previewed;
import io.kubessa.plan.Refusal;
import io.kubessa.plan.Role;
import io.kubessa.plan.RunFacts;
import io.kubessa.plan.SavedState;
import io.kubessa.plan.UncheckedReason;
import io.kubessa.run.RunLedger;
import io.kubessa.settings.Settings;
import io.kubessa.ssa.FieldSet;
import io.kubessa.ssa.LocalApply;
import io.kubessa.ssa.Mark;
import io.kubessa.ssa.Owner;
import io.kubessa.ssa.Ownership;
import io.kubessa.support.Metadata;
import io.kubessa.support.Urn;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** One resource, its object and a scripted server. What a real merge gives is for the end-to-end tests. */
final class Scene {
    static final Urn URN = new Urn("urn:pulumi:dev::app::t::self");
    static final Urn SIBLING = new Urn("urn:pulumi:dev::app::t::sibling");
    static final Urn STRANGER = new Urn("urn:pulumi:prod::other::t::stranger");

    private static final Map<String, String> VERSIONS = Map.of(
            "Deployment",
            "apps/v1",
            "StatefulSet",
            "apps/v1",
            "Job",
            "batch/v1",
            "Widget",
            "example.com/v1",
            "CustomResourceDefinition",
            "apiextensions.k8s.io/v1",
            "Ingress",
            "networking.k8s.io/v1");

    final ClusterView cluster = mock(ClusterView.class);
    final RunLedger ledger = new RunLedger(Optional.empty());
    final ObjectRef ref;
    final Mark mark;

    Scene(String kind) {
        ref = refOf(kind, "thing");
        mark = Mark.ofImport(URN, ref);
        when(cluster.id()).thenReturn("here");
        when(cluster.describe()).thenReturn("the test's cluster");
        when(cluster.startDryApply(any(), any()))
                .thenAnswer(call -> CompletableFuture.supplyAsync(
                        () -> cluster.dryApply(call.getArgument(0), call.getArgument(1)), Runnable::run));
    }

    static ObjectRef refOf(String kind, String name) {
        return new ObjectRef(
                VERSIONS.getOrDefault(kind, "v1"),
                kind,
                kind.matches("Namespace|CustomResourceDefinition") ? "" : "shop",
                name);
    }

    static Settings settings(String yaml) {
        return new Settings(object(yaml), Map.of());
    }

    /** One of the server's answers, by a short name. */
    static ApiError error(String name) {
        return switch (name) {
            case "forbidden" -> error(403, "", "User \"ci\" cannot patch resource \"things\"", "");
            case "quota" -> error(403, "", "exceeded quota: small", "");
            case "exists" -> error(409, "AlreadyExists", "it exists", "");
            case "stale" -> error(409, "Conflict", "it has been modified", "");
            case "invalid" -> error(422, "Invalid", "", "spec");
            case "webhook down" -> error(500, "", "failed calling webhook", "");
            case "no dry run" -> error(400, "", "admission webhook \"old\" does not support dry run", "");
            default -> error(400, "", "admission webhook \"guard\" denied the request: " + name, "");
        };
    }

    Obj inputs(String yaml) {
        return LocalApply.withIdentity(object(yaml), ref);
    }

    /** The object, of which these resources have each applied {@code yaml}. */
    Obj live(String yaml, Urn... holders) {
        return heldBy(inputs(yaml), holders);
    }

    static Obj heldBy(Obj applied, Urn... holders) {
        Obj live = Metadata.VERSION.set(Metadata.UID.set(applied, Json.of("uid")), Json.of("7"));
        for (Urn holder : holders) {
            live = withEntry(live, Mark.ofImport(holder, ObjectRef.of(applied)).manager(holder), "Apply", applied);
        }
        return live;
    }

    /** The object after another manager has set these fields. */
    static Obj changedBy(String manager, Obj live, String yaml) {
        FieldSet taken = fieldsOf(object(yaml));
        Obj merged = LocalApply.apply(live, Ownership.of(Obj.EMPTY, ""), object(yaml), FieldSet.EMPTY);
        Stream<Json> entries = Ownership.of(live, "").others().stream()
                .map(owner -> owner.withFields(
                                taken.leaves().stream().reduce(owner.fields(), FieldSet::without, FieldSet::union))
                        .toJson());
        return withEntry(Metadata.MANAGED_FIELDS.set(merged, Json.array(entries)), manager, "Update", object(yaml));
    }

    SavedState saved(String yaml) {
        return SavedState.unwritten(live(yaml, URN), inputs(yaml), mark.manager(URN), Optional.of(mark), "here");
    }

    DesiredObject desired(Obj inputs, SavedState saved, RunFacts run) {
        return new DesiredObject(
                ObjectRef.of(inputs),
                inputs,
                Optional.ofNullable(saved),
                mark.manager(URN),
                new Role.Holds(mark, mark.manager(URN)),
                List.of(),
                run);
    }

    DesiredObject desired(String yaml, SavedState saved) {
        return desired(inputs(yaml), saved, facts(false, false));
    }

    static RunFacts facts(boolean adopt, boolean deleteWasDue) {
        return new RunFacts(
                adopt, deleteWasDue ? RunFacts.Replacing.AFTER_DIFF : RunFacts.Replacing.UNKNOWN, Previewed.NOTHING);
    }

    void serve(Obj live) {
        when(cluster.get(ObjectRef.of(live))).thenReturn(Optional.of(live));
        when(cluster.getInAnyVersion(ObjectRef.of(live))).thenReturn(Optional.of(live));
    }

    Planner planner(String settings) {
        return new Planner(cluster, settings(settings), ledger);
    }

    /** The plan's kind with its reason or its notes, such as {@code Refused NEEDS_CONSENT}. */
    static String summary(Plan plan) {
        Stream<Object> details = plan.notes().stream().map(note -> note);
        if (plan instanceof Plan.Refused refused) {
            details = Stream.of(
                    refused.reason() instanceof Refusal.CannotReplace cannot ? cannot.obstacle() : refused.reason());
        } else if (plan instanceof Plan.Unchecked unchecked) {
            details = Stream.concat(Stream.of(unchecked.reason().kind()), details);
        } else if (plan instanceof Plan.Replace replace) {
            details = Stream.of(
                            Stream.of(replace.reason()),
                            replace.unchecked().map(UncheckedReason::kind).stream(),
                            details)
                    .flatMap(part -> part);
        }
        return Stream.concat(Stream.of(plan), details).map(Scene::name).collect(joining(" "));
    }

    static String name(Object part) {
        return part instanceof Enum<?> constant
                ? constant.name()
                : part.getClass().getSimpleName();
    }

    private static Obj withEntry(Obj live, String manager, String operation, Obj content) {
        Obj entry = Owner.applying(manager, live.text("apiVersion"), fieldsOf(content))
                .toJson()
                .with("operation", operation);
        return Metadata.MANAGED_FIELDS.set(
                live, Json.array(Stream.concat(Metadata.MANAGED_FIELDS.in(live).items().stream(), Stream.of(entry))));
    }

    private static FieldSet fieldsOf(Obj content) {
        Obj fields = Metadata.NAMESPACE.set(
                Metadata.NAME.set(content.without("apiVersion", "kind"), Json.ABSENT), Json.ABSENT);
        return FieldPath.allWhere(fields, value -> !(value instanceof Obj)).stream()
                .map(FieldSet::of)
                .reduce(FieldSet.EMPTY, FieldSet::union);
    }

    private static ApiError error(int code, String reason, String message, String field) {
        Obj status = Obj.EMPTY.with("kind", "Status").with("reason", reason).with("message", message);
        return ApiError.of(
                code,
                field.isEmpty()
                        ? status
                        : status.with("details", object("{causes: [{field: " + field + ", message: not so}]}")),
                "");
    }
}
