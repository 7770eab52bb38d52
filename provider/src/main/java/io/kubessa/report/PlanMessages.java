package io.kubessa.report;

import static java.util.stream.Collectors.joining;

import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.ObjectRef;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.NotRestored;
import io.kubessa.plan.Plan;
import io.kubessa.plan.Refusal;
import io.kubessa.plan.ReplaceReason;
import io.kubessa.secrets.SecretMask;
import io.kubessa.ssa.Holder;
import java.util.List;

/** The sentences for a plan's reasons. The object's name is put in front by whoever shows them. */
public final class PlanMessages {

    private static final int MOST_LISTED = 5;

    private PlanMessages() {}

    /** Why a real run could not carry out this plan. */
    public static String notCarriedOut(Plan plan, DesiredObject desired) {
        if (plan instanceof Plan.Refused refused) {
            return refusal(refused.reason(), desired);
        }
        if (plan instanceof Plan.Unchecked unchecked) {
            return "It cannot be written: " + UncheckedMessages.detail(unchecked.reason(), desired.ref()) + ". "
                    + UncheckedMessages.remedy(unchecked.reason());
        }
        return "It turns out to need replacing, which this run had not planned. Nothing was changed: run again, and the preview shows the replacement or what stands in its way.";
    }

    public static String refusal(Refusal refusal, DesiredObject desired) {
        if (refusal instanceof Refusal.Conflict conflict) {
            return "The program changes fields that someone else has set:\n"
                    + ChangeText.lines(conflict.changes(), desired) + "\n" + waysOutOfAConflict(desired);
        }
        if (refusal instanceof Refusal.ByServer server) {
            return byServer(server);
        }
        if (refusal instanceof Refusal.Exists exists) {
            return "It already exists, written by " + managers(exists.managers())
                    + (exists.holders().isEmpty()
                            ? ""
                            : " and held by another Pulumi stack" + stackNames(exists.holders()))
                    + ". To take it over in place, set the annotation " + Annotation.ADOPT.key() + ": \"true\", "
                    + (desired.run().isInRelease() ? "takeOwnership on its Release" : "`adopt` on its component")
                    + ", or the provider setting upsertExistingObjects. Otherwise give it another name.";
        }
        if (refusal instanceof Refusal.DeniedBeside denied) {
            return "The API server refuses it: " + denied.serverMessage() + ". If that is only because "
                    + denied.predecessor()
                    + " still exists, give the resource deleteBeforeReplace, and agree with the annotation "
                    + Annotation.ALLOW_REPLACE.key()
                    + ": \"true\" that the old one is deleted before the new one can be checked.";
        }
        if (refusal instanceof Refusal.OfAnotherRelease other) {
            return "It now belongs to the release " + other.release()
                    + ". Leave it out of one of the two, or take it back with takeOwnership.";
        }
        if (refusal instanceof Refusal.Gone gone) {
            return notRestored(gone.reason());
        }
        if (refusal instanceof Refusal.CannotReplace cannot) {
            String lead = cannot.obstacle() == Refusal.Obstacle.VERSION_STILL_STORED
                    ? "It drops a version in which objects may still be stored ("
                    : "Only a new object can have this change (";
            return lead + cause(cannot.reason(), cannot.forcedBy()) + "). " + obstacle(cannot, desired.ref());
        }
        return "It is not the object that this stack created: someone deleted that and made another of the same name. "
                + "Nothing was changed. Run `pulumi refresh` to accept the new one.";
    }

    static String waysOutOfAConflict(DesiredObject desired) {
        return desired.run().isInRelease()
                ? "To take such a field, set forceUpdate on the Release. To give it up, have the chart's values leave it out."
                : "To take such a field, set the annotation pulumi.com/patchForce: \"true\" or the setting enablePatchForce. "
                        + "To give it up, add it to ignoreChanges or stop declaring it.";
    }

    static String replacement(ReplaceReason reason, List<FieldPath> forcedBy) {
        String why = (reason instanceof ReplaceReason.Immutable || reason instanceof ReplaceReason.Denied
                        ? "the server takes " + (forcedBy.isEmpty() ? "this" : "the change of " + list(forcedBy))
                                + " only on a new object: "
                        : "")
                + cause(reason, forcedBy);
        return "It is replaced because " + why + (why.endsWith(".") ? "" : ".");
    }

    public static String notRestored(NotRestored reason) {
        if (reason instanceof NotRestored.UnknownCluster unknown) {
            return "It is gone from the cluster. It is not restored, since nothing shows that " + unknown.cluster()
                    + " is the cluster it was deployed to. If it is, run `pulumi refresh` and then `pulumi up`.";
        }
        return reason instanceof NotRestored.OnlyPatched
                ? "It is gone from the cluster. A Patch never creates its target. Create it again, or remove the Patch."
                : "It is gone from the cluster. With this drift setting it returns when its inputs change, or after `pulumi refresh`.";
    }

    static String managers(List<String> names) {
        return names.isEmpty() ? "an unknown manager" : String.join(", ", names);
    }

    /** The first few, and how many more there are. */
    public static String list(List<?> items) {
        return ReportWords.some(items.stream().map(Object::toString).toList(), MOST_LISTED, item -> item);
    }

    public static String byServer(Refusal.ByServer refusal) {
        String said = refusal.serverMessage();
        return switch (refusal.fault()) {
            case DUPLICATE_KEYS ->
                "The API server refuses it: " + said
                        + ". Server-side apply needs the entries of this list to have distinct keys: remove one of them.";
            case SCHEMA_MISMATCH ->
                said.contains("{\"" + SecretMask.MASKED + "\"}")
                        ? "One of its values is the mask " + SecretMask.MASKED
                                + ", as `kubessa export` and `render` print it. Give the real value, or print it with --show-secrets."
                        : "It does not fit its kind's schema: " + said
                                + ". Correct the field's spelling or type, or remove it.";
            case INVALID_VALUE -> "The API server refuses it: " + said + ". Correct these fields in the program.";
            case DENIED, OTHER -> "The API server refuses it: " + said;
        };
    }

    private static String cause(ReplaceReason reason, List<FieldPath> forcedBy) {
        if (reason instanceof ReplaceReason.Immutable immutable) {
            return immutable.serverMessage();
        }
        if (reason instanceof ReplaceReason.Denied denied) {
            return denied.serverMessage();
        }
        return reason instanceof ReplaceReason.Unfinished
                ? "it has not completed and asks for " + Annotation.REPLACE_UNREADY.key()
                : list(forcedBy) + " changed";
    }

    private static String obstacle(Refusal.CannotReplace refusal, ObjectRef ref) {
        return switch (refusal.obstacle()) {
            case NOT_DELETED_FIRST ->
                "The old one must go first, and has not. Do without retainOnDelete, and set the option deleteBeforeReplace to true if it is false, as old Java SDKs make it.";
            case BEING_TAKEN_OVER ->
                "An object is never deleted while a resource takes it over: do that with the field as it is, and change the field in a later run.";
            case HELD_BY_ANOTHER ->
                "Another resource holds the object too, so it is not deleted: remove it from the other first. If that resource is no more, as after retainOnDelete or `pulumi state delete`, remove its mark: "
                        + Kubectl.patch(ref, refusal.unmarking());
            case NOT_PREVIEWED ->
                "The preview showed an update in place, so nothing is deleted. Run again to see the replacement in the preview.";
            case MARK_LOST ->
                "Something has erased this resource's mark from the object's managedFields, so it is not deleted. Run `pulumi up` once without this change, which puts the mark back.";
            case VERSION_STILL_STORED ->
                "Migrate the storage first: keep the version, with storage: false; write each object anew (kubectl get -o json | kubectl replace -f -); remove the version from status.storedVersions (kubectl patch --subresource=status); and drop it then.";
            case NOT_ASKED_FOR ->
                "Undo the change, or agree that the object is deleted and made anew, with the annotation "
                        + Annotation.ALLOW_REPLACE.key() + ": \"true\".";
            case NEEDS_CONSENT ->
                "Deleting this one may lose the data that it holds. Undo the change, or agree with the annotation "
                        + Annotation.ALLOW_REPLACE.key() + ": \"true\".";
        };
    }

    /** " (shop/prod)", or "" where the marks name no stack. */
    public static String stackNames(List<Holder> holders) {
        String names = holders.stream()
                .flatMap(holder -> holder.stackName().stream())
                .distinct()
                .collect(joining(", "));
        return names.isEmpty() ? "" : " (" + names + ")";
    }
}
