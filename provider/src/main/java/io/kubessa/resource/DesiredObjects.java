package io.kubessa.resource;

import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.kinds.SecretData;
import io.kubessa.kinds.TypeToken;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Role;
import io.kubessa.plan.RunFacts;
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
        return of(call.urn(), inputs, saved, ignored(call.ignoreChanges()), context);
    }

    static DesiredObject ofNew(Urn urn, Obj inputs, ProviderContext context) {
        return of(urn, inputs, Optional.empty(), List.of(), context);
    }

    private static DesiredObject of(
            Urn urn, Obj inputs, Optional<SavedState> saved, List<FieldPath> ignored, ProviderContext context) {
        boolean patch = TypeToken.parse(urn.type()).isPatchOf(inputs.text("kind"));
        boolean clusterScoped = saved.filter(old -> old.ref().kind().equals(inputs.text("kind")))
                .map(old -> old.ref().namespace().isEmpty())
                .orElseGet(() -> context.refOf(inputs).namespace().isEmpty()
                        && !Metadata.NAMESPACE.in(inputs).isUnknown());
        UnaryOperator<Obj> addressed = object -> address(object, clusterScoped, saved);
        Obj wanted = addressed.apply(inputs);
        ObjectRef ref = ObjectRef.of(wanted);
        Role role = patch ? Role.Patches.of(urn) : holding(urn, ref, saved);
        boolean adopt = context.settings().isOn(Setting.UPSERT_EXISTING_OBJECTS)
                || Annotation.ADOPT.isTrueOn(inputs)
                || context.ledger().child(urn).filter(RunLedger.Child::adopt).isPresent();
        Optional<SavedState> comparable = saved.map(old -> old.withInputs(addressed.apply(old.inputs())));
        return new DesiredObject(
                ref,
                wanted,
                comparable,
                manager(inputs, saved, role),
                role,
                ignored,
                new RunFacts(
                        adopt,
                        context.ledger().replacing(urn, ref),
                        context.ledger().previewed(urn)));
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
                .map(SecretData::asStored)
                .toList();
    }

    private static Role holding(Urn urn, ObjectRef ref, Optional<SavedState> saved) {
        Mark fresh = Mark.fresh(urn, ref);
        // A mark with the stack's former name would let a new stack of that name take the object.
        Mark mark = saved.flatMap(old -> old.mark().or(() -> Mark.ofManager(old.manager())))
                .filter(old -> old.isOfSameStackAs(fresh) && old.isFor(ref))
                .orElse(fresh);
        return new Role.Holds(mark, mark.manager(urn));
    }

    /** A name that the user or an earlier plugin chose stays. A Patch has no mark, so each of its Creates gets a random one. */
    private static String manager(Obj inputs, Optional<SavedState> saved, Role role) {
        Optional<String> earlier = saved.map(SavedState::manager)
                .filter(name -> Mark.ofManager(name).isEmpty());
        return Stream.of(Annotation.PATCH_FIELD_MANAGER.on(inputs), earlier.orElse(""))
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElseGet(() -> role instanceof Role.Holds holds
                        ? holds.markManager()
                        : "pulumi-kubernetes-" + Digest.random());
    }

    /** The manager of an object that no Create of this plugin wrote. */
    static String managerOfImport(Urn urn, ObjectRef ref) {
        return Mark.ofImport(urn, ref).manager(urn);
    }
}
