package io.kubessa.resource;

import io.kubessa.model.FieldPath;
import io.kubessa.model.Json.Obj;
import io.kubessa.model.Json.Str;
import io.kubessa.model.Json;
import io.kubessa.model.SecretMarks;
import io.kubessa.model.SecretMask;
import io.kubessa.ownership.FieldSet;
import io.kubessa.ownership.Mark;
import io.kubessa.ownership.Owner;
import io.kubessa.ownership.Ownership;
import io.kubessa.plan.Saved;
import java.util.List;
import java.util.stream.Stream;

/** Decides which values of a live object are secret in a resource's outputs. The server returns them all in clear. */
final class OutputSecrets {
    /** These can equal a secret by chance, and are in the URN or the ID anyway. */
    private static final List<FieldPath> IDENTITY = List.of(FieldPath.of("apiVersion"), FieldPath.of("kind"), FieldPath.of("metadata", "name"), FieldPath.of("metadata", "namespace"));

    private OutputSecrets() {}

    /** {@code earlier} are values whose secrets may linger in the object; {@code run} has all that this process has met. */
    static Obj mark(Obj object, Saved saved, List<Obj> earlier, SecretMask run) {
        var own = new SecretMask();
        List<Obj> sources = Stream.concat(Stream.of(saved.inputs()), earlier.stream()).filter(Obj::holdsSecret).toList();
        sources.forEach(own::learn);
        Obj marked = sources.isEmpty() ? object : onEchoes(object, own);
        if (object.get("metadata", "managedFields").items().stream().anyMatch(entry -> isOtherResource(entry.text("manager"), saved))) {
            marked = onPatchedText(onEchoes(marked, run), saved);
        }
        return SecretMarks.onSecretData(SecretMarks.copy(saved.inputs(), marked).asObj());
    }

    private static Obj onEchoes(Obj object, SecretMask secrets) {
        Obj marked = SecretMarks.onEchoes(object, secrets).asObj();
        for (FieldPath path : IDENTITY) {
            marked = path.set(marked, path.in(object));
        }
        return marked;
    }

    /** A Patch comes after the resource whose object it changes, so this run cannot know yet what is secret in it. */
    private static Obj onPatchedText(Obj object, Saved saved) {
        List<Mark> marks = Mark.allOn(saved.object());
        FieldSet patched = Ownership.of(saved.object(), saved.manager()).others().stream()
                .filter(owner -> !marks.isEmpty() && isOtherResource(owner.manager(), saved) && owner.isApplyBy(owner.manager()))
                .filter(owner -> marks.stream().noneMatch(mark -> owner.owns(mark.path())))
                .map(Owner::fields)
                .reduce(FieldSet.EMPTY, FieldSet::union);
        Json template = patched.extractFrom(saved.object().without("metadata")).rewrite(value -> {
            if (value instanceof Obj entry) {
                return entry.with("name", entry.get("name").unwrapped());
            }
            return value instanceof Str ? Json.secret(value) : value;
        });
        return SecretMarks.copy(template, object).asObj();
    }

    private static boolean isOtherResource(String manager, Saved saved) {
        return manager.startsWith("pulumi-kubernetes") && !manager.equals(saved.manager());
    }
}
