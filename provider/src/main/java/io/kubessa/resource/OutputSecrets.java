package io.kubessa.resource;

import io.kubessa.model.FieldPath;
import io.kubessa.model.Json;
import io.kubessa.model.Json.Obj;
import io.kubessa.model.Json.Str;
import io.kubessa.model.SecretMarks;
import io.kubessa.model.SecretMask;
import io.kubessa.model.Step;
import io.kubessa.ownership.Mark;
import io.kubessa.ownership.Ownership;
import io.kubessa.plan.Saved;
import java.util.List;
import java.util.stream.Stream;

/** Decides which values of a live object are secret in a resource's outputs. The server returns them all in clear. */
final class OutputSecrets {
    /** These can equal a secret by chance, and are in the URN or the ID anyway. */
    private static final List<FieldPath> IDENTITY = List.of(
            FieldPath.of("apiVersion"),
            FieldPath.of("kind"),
            FieldPath.of("metadata", "name"),
            FieldPath.of("metadata", "namespace"));

    private OutputSecrets() {}

    /** {@code earlier} are values whose secrets may linger in the object; {@code run} has all that this process has met. */
    static Obj mark(Obj object, Saved saved, List<Obj> earlier, SecretMask run) {
        var own = new SecretMask();
        List<Obj> sources = Stream.concat(Stream.of(saved.inputs()), earlier.stream())
                .filter(Obj::holdsSecret)
                .toList();
        sources.forEach(own::learn);
        Obj marked = sources.isEmpty() ? object : onEchoes(object, own);
        if (saved.object().get("metadata", "managedFields").items().stream()
                .anyMatch(entry -> isOtherResource(entry.text("manager"), saved))) {
            marked = onOthersText(onEchoes(marked, run), saved);
            // For whoever reads the object later in this run.
            run.learn(marked);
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

    /**
     * A Patch comes after the resource whose object it changes, and an earlier holder after its heir. So this run cannot
     * know yet what is secret in them. Metadata is spared, since a secret there makes the name one in most SDKs.
     */
    private static Obj onOthersText(Obj object, Saved saved) {
        List<Mark> marks = Mark.allOn(saved.object());
        Ownership ownership = Ownership.of(saved.object(), saved.manager());
        boolean holder =
                marks.stream().anyMatch(mark -> ownership.ours().at(mark.path()).member());
        List<FieldPath> theirs = ownership.others().stream()
                .filter(owner -> !marks.isEmpty() && isOtherResource(owner.manager(), saved))
                .filter(owner -> holder || marks.stream().noneMatch(mark -> owner.owns(mark.path())))
                .flatMap(owner -> owner.fields().leaves().stream())
                .filter(path -> !path.isWithin(FieldPath.of("metadata"))
                        && !ownership.ours().at(path).member())
                // Entries of two API versions may split one value differently, so what is ours can look like theirs.
                .filter(path -> !path.in(saved.inputs()).equals(path.in(saved.object())))
                .toList();
        Obj marked = object;
        for (FieldPath path : theirs) {
            boolean isName = path.last().equals(new Step.Field("name"));
            marked = !isName && path.in(marked).holds(Str.class::isInstance)
                    ? path.set(marked, Json.secret(path.in(marked).plain()))
                    : marked;
        }
        return marked;
    }

    private static boolean isOtherResource(String manager, Saved saved) {
        return manager.startsWith("pulumi-kubernetes") && !manager.equals(saved.manager());
    }
}
