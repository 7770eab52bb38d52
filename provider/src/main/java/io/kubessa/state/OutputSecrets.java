package io.kubessa.state;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Str;
import io.kubessa.common.Step;
import io.kubessa.kinds.CrdSchemas;
import io.kubessa.kinds.SecretData;
import io.kubessa.plan.SavedState;
import io.kubessa.secrets.SecretMarks;
import io.kubessa.secrets.SecretMask;
import io.kubessa.ssa.Holder;
import io.kubessa.ssa.Holders;
import io.kubessa.ssa.Mark;
import io.kubessa.ssa.Owner;
import io.kubessa.ssa.Ownership;
import io.kubessa.ssa.UnownedKeys;
import io.kubessa.support.Metadata;
import io.kubessa.support.Urn;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Decides which values of a live object are secret in a resource's outputs. The server returns them all in clear.
 *
 * @param runSecrets every secret that this process has met
 * @param declared what the resources of this run declare of the object
 * @param lingering values whose secrets may still be in the object
 * @param stored the resource's outputs so far
 * @param onlyRead whether the object was read, and not just written from the inputs
 */
public record OutputSecrets(
        Urn urn, SecretMask runSecrets, List<Obj> declared, Obj lingering, Obj stored, boolean onlyRead) {

    public Obj mark(Obj object, SavedState saved) {
        var own = new SecretMask();
        List<Obj> sources =
                Stream.of(saved.inputs(), lingering).filter(Obj::holdsSecret).toList();
        sources.forEach(own::learn);
        Obj marked = sources.isEmpty() ? object : onEchoes(object, own);
        if (saved.object().get("metadata", "managedFields").items().stream()
                .anyMatch(entry -> isOtherResource(entry, saved))) {
            marked = onOthersText(onEchoes(marked, runSecrets), saved);
            // For whoever reads the object later in this run.
            runSecrets.learn(marked);
        }
        marked = onlyRead ? onUnsavedWrites(marked, saved) : marked;
        return SecretData.markWithCopies(
                SecretMarks.copy(saved.inputs(), marked).asObj(), saved.inputs());
    }

    /** A run that was killed after its write saved nothing that says what was secret in it. */
    private Obj onUnsavedWrites(Obj object, SavedState saved) {
        Set<String> earlierNames = Holders.of(
                        saved.object(), saved.mark().orElseGet(() -> Mark.fresh(urn, saved.ref())))
                .managersOfThisResource();
        List<FieldPath> written = Owner.allOf(saved.object()).stream()
                .filter(owner -> owner.isApplyBy(saved.manager()) || earlierNames.contains(owner.manager()))
                .flatMap(owner -> owner.fields().leaves().stream())
                .toList();
        Obj live = CrdSchemas.omit(saved.object());
        Obj before = CrdSchemas.omit(stored);
        Obj inputs = CrdSchemas.omit(saved.inputs());
        Obj marked = object;
        for (FieldPath path : stored.fields().isEmpty() ? List.<FieldPath>of() : written) {
            Json value = path.in(live);
            if (value.equals(path.in(before).plain())) {
                marked = path.set(marked, SecretMarks.copy(path.in(stored), path.in(marked)));
            } else if (!value.equals(path.in(inputs))
                    && !UnownedKeys.isFreeMap(path)
                    && !path.in(inputs).equals(Obj.EMPTY)) {
                marked = asSecretText(path, marked);
            }
        }
        return marked;
    }

    private static Obj asSecretText(FieldPath path, Obj object) {
        boolean isName = path.last().equals(new Step.Field("name"));
        return !isName && path.in(object).holds(Str.class::isInstance)
                ? path.set(object, Json.secret(path.in(object).plain()))
                : object;
    }

    private static Obj onEchoes(Obj object, SecretMask secrets) {
        Obj marked = SecretMarks.onEchoes(object, secrets).asObj();
        // These can equal a secret by chance, and are in the URN or the ID anyway.
        for (FieldPath path : Metadata.IDENTITY) {
            marked = path.set(marked, path.in(object));
        }
        return marked;
    }

    /**
     * Another resource may come later in the run, or go through another provider, and then nobody has told this process
     * what is secret in it. Metadata is spared, since a secret there makes the name one in most SDKs.
     */
    private Obj onOthersText(Obj object, SavedState saved) {
        Ownership ownership = Ownership.of(saved.object(), saved.manager());

        List<Obj> known = Stream.concat(Stream.of(saved.inputs(), stored), declared.stream())
                .toList();
        List<FieldPath> theirs = ownership.others().stream()
                .filter(owner -> isOtherResource(owner.entry(), saved))
                .filter(owner -> mayHaveUnseenSecrets(owner, ownership, saved, !declared.isEmpty()))
                .flatMap(owner -> owner.fields().leaves().stream())
                .filter(path -> !path.isWithin(Metadata.ALL)
                        && !ownership.ours().at(path).member())
                // What a program declares in clear, or the state has in clear already, is no secret.
                .filter(path -> known.stream().map(path::in).noneMatch(path.in(saved.object())::equals))
                .toList();
        Obj marked = object;
        for (FieldPath path : theirs) {
            marked = asSecretText(path, marked);
        }
        return marked;
    }

    /** What is merely read stays readable, unless this stack may have put a secret there. */
    private boolean mayHaveUnseenSecrets(Owner other, Ownership ownership, SavedState saved, boolean holderWasChecked) {
        Holders holders = Holders.of(saved.object(), Mark.fresh(urn, saved.ref()));
        if (holders.isEmpty()) {
            return !ownership.ours().isEmpty();
        }
        List<Holder> its = holders.applyingAs(other.manager());
        return !holders.applyingAs(saved.manager()).isEmpty()
                || its.isEmpty()
                || (!holderWasChecked && its.stream().anyMatch(holders::isOfThisStack));
    }

    private static boolean isOtherResource(Json entry, SavedState saved) {
        return Owner.isResource(entry) && !entry.text("manager").equals(saved.manager());
    }
}
