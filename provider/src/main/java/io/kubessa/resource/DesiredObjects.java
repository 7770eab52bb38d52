package io.kubessa.resource;

import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.Step;
import io.kubessa.common.UserError;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Role;
import io.kubessa.plan.SavedState;
import io.kubessa.run.ProviderContext;
import io.kubessa.run.RunLedger;
import io.kubessa.settings.Setting;
import io.kubessa.ssa.Mark;
import io.kubessa.support.Digest;
import io.kubessa.support.Metadata;
import io.kubessa.support.Urn;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Gathers from a call, its state and the settings what the planner needs to know. */
final class DesiredObjects {

    private DesiredObjects() {}

    static DesiredObject of(Resources.Call call, Obj inputs, Optional<SavedState> saved, ProviderContext context) {
        boolean patch = call.token().isPatchOf(inputs.text("kind"));
        boolean clusterScoped = saved.filter(old -> old.ref().kind().equals(inputs.text("kind")))
                .map(old -> old.ref().namespace().isEmpty())
                .orElseGet(() -> context.refOf(inputs).namespace().isEmpty()
                        && !Metadata.NAMESPACE.in(inputs).isUnknown());
        UnaryOperator<Obj> addressed = object -> address(object, clusterScoped, saved);
        Obj wanted = addressed.apply(inputs);
        ObjectRef ref = ObjectRef.of(wanted);
        Mark fresh = Mark.fresh(call.urn(), ref);
        // A mark with the stack's former name would let a new stack of that name take the object.
        Role role = patch
                ? new Role.Patches()
                : new Role.Holds(saved.flatMap(SavedState::mark)
                        .filter(fresh::isOfSameStackAs)
                        .orElse(fresh));
        boolean adopt = context.settings().isOn(Setting.UPSERT_EXISTING_OBJECTS)
                || Annotation.ADOPT.isTrueOn(inputs)
                || context.ledger()
                        .child(call.urn())
                        .filter(RunLedger.Child::adopt)
                        .isPresent();
        Optional<SavedState> comparable = saved.map(old -> old.withInputs(addressed.apply(old.inputs())));
        return new DesiredObject(
                ref,
                wanted,
                comparable,
                manager(call.urn(), inputs, saved, patch),
                role,
                ignored(call.ignoreChanges()),
                adopt);
    }

    /**
     * A resource's manager follows from its URN, so that a Create that is repeated after a crash meets its own fields. A
     * Patch has no mark to tell its Creates apart, so each gets a manager of its own.
     */
    static String manager(Urn urn, Obj inputs, Optional<SavedState> saved, boolean patch) {
        return Stream.of(
                        Annotation.PATCH_FIELD_MANAGER.on(inputs),
                        saved.map(SavedState::manager).orElse(""))
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElseGet(() -> "pulumi-kubernetes-" + (patch ? Digest.random() : Digest.of(urn.text(), 8)));
    }

    /** Old state may lack the name, if the server made it, or the namespace. */
    private static Obj address(Obj inputs, boolean clusterScoped, Optional<SavedState> saved) {
        if (inputs.get("metadata").isUnknown()) {
            return inputs;
        }
        Obj addressed = inputs;
        for (FieldPath path : List.of(Metadata.NAME, Metadata.NAMESPACE)) {
            addressed = path.in(inputs).isPresent() || saved.isEmpty()
                    ? addressed
                    : path.set(addressed, path.in(saved.get().object()));
        }
        return clusterScoped ? Metadata.NAMESPACE.set(addressed, Json.ABSENT) : addressed;
    }

    static List<FieldPath> ignored(List<String> ignoreChanges) {
        return ignoreChanges.stream()
                .map(
                        text -> FieldPath.parse(text)
                                .orElseThrow(
                                        () -> new UserError(
                                                "\"" + text
                                                        + "\" in ignoreChanges is not a property path. Write it like spec.replicas, spec.ports[*].port or metadata.labels[\"a.b/c\"].")))
                .map(path -> path.isWithin(FieldPath.of("stringData"))
                        ? new FieldPath(Stream.concat(
                                        Stream.of(new Step.Field("data")),
                                        path.steps().stream().skip(1))
                                .toList())
                        : path)
                .toList();
    }
}
