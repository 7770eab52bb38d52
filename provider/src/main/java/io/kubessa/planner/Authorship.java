package io.kubessa.planner;

import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.kinds.Defaults;
import io.kubessa.kinds.Namespaces;
import io.kubessa.kinds.Rollouts;
import io.kubessa.settings.Settings;
import io.kubessa.ssa.FieldSet;
import io.kubessa.ssa.LocalApply;
import io.kubessa.ssa.Mark;
import io.kubessa.ssa.Owner;
import io.kubessa.ssa.StoredForm;
import io.kubessa.support.Metadata;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/** Tells what people and deploying tools declared from what the server and its controllers made. */
public record Authorship(Settings settings, List<String> moreManagers) {
    /** Whether an object is its own author's, and not made for another object or by the control plane. */
    public static boolean standsAlone(Obj object) {
        List<String> managers = Owner.managersOf(object);
        return object.get("metadata", "ownerReferences").items().stream().noneMatch(owner -> owner.flag("controller"))
                && !Namespaces.isMadeByControlPlane(ObjectRef.of(object))
                && !Metadata.isTerminating(object)
                && (managers.isEmpty() || !managers.stream().allMatch(KnownManagers::isControlPlane));
    }

    /** Whether a known author made it. One that has only labelled or annotated a controller's object has not. */
    public boolean isDeclared(Obj object) {
        List<Owner> writers = Owner.allOf(object).stream()
                .filter(owner -> owner.entry().text("subresource").isEmpty())
                .toList();
        List<Owner> ofContent = writers.stream()
                .filter(owner -> !owner.fields().without(Metadata.ALL).isEmpty())
                .toList();
        return writers.isEmpty()
                || (ofContent.isEmpty() ? writers : ofContent).stream().anyMatch(this::isAuthor);
    }

    public List<String> unknownManagersOf(Obj object) {
        return Owner.allOf(object).stream()
                .filter(owner -> !isAuthor(owner) && !KnownManagers.isControlPlane(owner.manager()))
                .map(Owner::manager)
                .distinct()
                .toList();
    }

    /** The authors' fields. {@code schema} is that of a custom resource's version, or absent. */
    public Obj manifestOf(Obj live, Json schema) {
        List<Owner> owners = Owner.allOf(live);
        List<Owner> authors = owners.stream().filter(this::isAuthor).toList();
        Obj content = owners.isEmpty()
                ? live
                : fieldsOf(authors.stream()).extractFrom(live).asObj();

        // An apply owns just what it declared. Any other write owns the defaults too.
        FieldSet applied = fieldsOf(authors.stream().filter(owner -> owner.isApplyBy(owner.manager())));
        FieldSet shape = fieldsOf(owners.stream());
        Obj lastApplied = ApplyBody.lastApplied(live);
        Obj manifest = LocalApply.withIdentity(content, ObjectRef.of(live));
        List<FieldPath> defaults = Defaults.in(manifest, schema).stream()
                .map(path -> LocalApply.byKey(path, content, shape))
                .filter(path ->
                        applied.at(path).isEmpty() && !path.in(lastApplied).isPresent())
                .toList();
        for (FieldPath path : defaults) {
            manifest = path.set(manifest, Json.ABSENT);
        }
        return tidied(manifest, live);
    }

    private boolean isAuthor(Owner owner) {
        String name = owner.manager();
        return !owner.entry().text("subresource").equals("status")
                && (settings.isManual(name)
                        || KnownManagers.isDeployingTool(name)
                        || Owner.isResource(owner.entry())
                        || name.equals(KnownManagers.BEFORE_FIRST_APPLY)
                        || moreManagers.contains(name));
    }

    private static FieldSet fieldsOf(Stream<Owner> owners) {
        return owners.map(owner -> owner.fields().asStored()).reduce(FieldSet.EMPTY, FieldSet::union);
    }

    /** In the order in which people write manifests, and without the bookkeeping of tools. */
    private static Obj tidied(Obj manifest, Obj live) {
        Obj bare = Annotation.LAST_APPLIED.removeFrom(Mark.withoutLabels(manifest));
        for (FieldPath record : Rollouts.RECORDS) {
            bare = record.removeWithEmptyParent(bare);
        }
        Obj skeleton = ObjectRef.of(live).skeleton();
        Obj metadata = skeleton.get("metadata").asObj();
        for (String key : List.of("labels", "annotations", "finalizers")) {
            Json value = bare.get("metadata", key);
            metadata = metadata.with(key, StoredForm.isBlank(value) ? Json.ABSENT : value);
        }
        var fields = new LinkedHashMap<>(skeleton.with("metadata", metadata).fields());
        bare.without("status").fields().forEach(fields::putIfAbsent);
        return new Obj(fields);
    }
}
