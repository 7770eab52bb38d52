package io.kubessa.planner;

import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.kinds.Workloads;
import io.kubessa.ssa.FieldSet;
import io.kubessa.ssa.LocalApply;
import io.kubessa.ssa.Owner;
import java.util.List;
import java.util.stream.Stream;

/** The inputs that a program would give for an existing object: what someone declared, as far as ownership tells. */
public final class ImportedInputs {

    private ImportedInputs() {}

    public static Obj of(Obj live) {
        List<Owner> writers = Owner.allOf(live).stream()
                .filter(owner -> (owner.isUpdate() || owner.isApplyBy(owner.manager()))
                        && !KnownManagers.isControlPlane(owner.manager()))
                .toList();
        // An apply owns just what it declared. A client-side write owns the defaults too, so it comes last.
        Obj lastApplied = ApplyBody.lastApplied(live);
        FieldSet declared = union(writers.stream()
                .map(owner -> owner.isUpdate()
                        ? owner.fields().declaredIn(lastApplied)
                        : owner.fields().asStored()));
        FieldSet fields = declared.isEmpty() ? union(writers.stream().map(Owner::fields)) : declared;
        Obj content = (writers.isEmpty() ? live : fields.extractFrom(live).asObj()).without("status");
        Obj named = LocalApply.withIdentity(content, ObjectRef.of(live));
        return Workloads.REVISION.removeWithEmptyParent(named);
    }

    private static FieldSet union(Stream<FieldSet> sets) {
        return sets.reduce(FieldSet.EMPTY, FieldSet::union);
    }
}
