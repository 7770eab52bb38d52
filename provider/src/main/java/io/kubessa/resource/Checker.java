package io.kubessa.resource;

import io.kubessa.cluster.ApiError;
import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.kinds.TypeToken;
import io.kubessa.run.ProviderContext;
import io.kubessa.run.RunLedger;
import io.kubessa.settings.Setting;
import io.kubessa.state.InputNormalizer;
import io.kubessa.support.Digest;
import io.kubessa.support.Messages;
import io.kubessa.support.Metadata;
import io.kubessa.support.Urn;
import java.util.Optional;

/** Turns what a program gave into a resource's inputs: named, in a namespace, and with its secrets marked. */
public record Checker(ProviderContext context) {
    /** How the stack's configuration wants unnamed objects named. */
    public record Naming(String seed, String proposed, boolean disabled) {
        public String nameFor(Urn urn) {
            return proposed.isEmpty() ? urn.name() + "-" + random() : proposed;
        }

        String random() {
            return seed.isEmpty() ? Digest.random() : Digest.of(seed, 8);
        }
    }

    private static final FieldPath MANAGED_BY = FieldPath.LABELS.child("app.kubernetes.io/managed-by");
    private static final int LONGEST_GENERATED_PREFIX = 58;

    public Obj check(Urn urn, Obj given, Obj old, Naming naming, Messages messages) {
        TypeToken token = TypeToken.parse(urn.type());
        Optional<ObjectRef.Identity> savedAs = old.fields().isEmpty()
                ? Optional.empty()
                : Optional.of(context.refOf(old).identity());
        if (!old.fields().isEmpty() && context.excusesOutage(Setting.SKIP_UPDATE_UNREACHABLE)) {
            messages.warnOnce(
                    "skipUpdateUnreachable",
                    "The cluster is out of reach, so its resources are left as they are (skipUpdateUnreachable).");
            context.ledger().noteChecked(urn, savedAs, Optional.empty(), old);
            return old;
        }
        Obj inputs = InputNormalizer.normalize(given, token);
        boolean patch = token.isPatchOf(inputs.text("kind"));
        try {
            InputValidation.check(token, inputs, context.settings(), messages);
            if (!inputs.get("metadata").isUnknown()) {
                inputs = inNamespace(
                        urn,
                        withInheritedLabel(
                                patch ? requireName(inputs) : named(urn, inputs, old, naming), old, messages));
            }
            inputs = context.ledger()
                    .generatedValues()
                    .keep(urn, inputs, old.fields().isEmpty() ? takenOver(urn, inputs) : old);
            context.secrets().learn(inputs);
            boolean holds = !patch
                    && !Metadata.NAME.in(inputs).text().isEmpty()
                    && !Metadata.NAMESPACE.in(inputs).isUnknown();
            context.ledger()
                    .noteChecked(
                            urn,
                            savedAs,
                            holds ? Optional.of(context.refOf(inputs).identity()) : Optional.empty(),
                            inputs);
            return context.ledger().generatedValues().withNote(urn, inputs);
        } catch (UserError e) {
            throw Subjects.about(urn, inputs, context.ledger(), e);
        }
    }

    /** The live object whose generated values a new child of a Chart keeps. The second half of a replacement has none. */
    private Obj takenOver(Urn urn, Obj inputs) {
        if (!context.ledger().generatedValues().hasAny(urn)
                || context.ledger().savedObjectOf(urn).isPresent()
                || context.rendersOnly()
                || inputs.get("metadata").holdsUnknown()) {
            return Obj.EMPTY;
        }
        try {
            return context.cluster().get(context.refOf(inputs)).orElse(Obj.EMPTY);
        } catch (ApiError e) {
            // Planning the object meets the same error, and knows what to make of it.
            return Obj.EMPTY;
        }
    }

    private static Obj requireName(Obj inputs) {
        if (!isGiven(Metadata.NAME.in(inputs))) {
            throw new UserError("A Patch needs metadata.name, the name of the object that it changes.");
        }
        return inputs;
    }

    private static Obj named(Urn urn, Obj inputs, Obj old, Naming naming) {
        String prefix = inputs.text("metadata", "generateName");
        // The official plugin left a generated name out of the inputs. It is in the outputs, where planning finds it.
        boolean namedByServer = !prefix.isEmpty()
                && prefix.equals(old.text("metadata", "generateName"))
                && !Metadata.NAME.in(old).isPresent();
        if (isGiven(Metadata.NAME.in(inputs)) || namedByServer) {
            return inputs;
        }
        Json name = Annotation.AUTONAMED.isTrueOn(old) ? Metadata.NAME.in(old) : Json.of(newName(urn, prefix, naming));
        return Annotation.AUTONAMED.setOn(Metadata.NAME.set(inputs, name));
    }

    private static String newName(Urn urn, String prefix, Naming naming) {

        if (!prefix.isEmpty()) {
            return prefix.substring(0, Math.min(prefix.length(), LONGEST_GENERATED_PREFIX))
                    + naming.random().substring(0, 5);
        }
        if (naming.disabled()) {
            throw new UserError(
                    "It has no name, and the stack's configuration turns auto-naming off. Give metadata.name.");
        }
        return naming.nameFor(urn);
    }

    /** Client-side stacks put this label on every object. Dropping it would change them all. */
    private Obj withInheritedLabel(Obj inputs, Obj old, Messages messages) {
        boolean inherited = MANAGED_BY.in(old).text().equals(context.settings().managedByLabel());
        if (inherited
                && MANAGED_BY.in(inputs).isPresent()
                && !MANAGED_BY.in(inputs).equals(MANAGED_BY.in(old))) {
            messages.warnOnce(
                    "managed-by",
                    ObjectRef.of(old) + " keeps " + MANAGED_BY
                            + " as the official plugin set it, although the program gives another value, and so may other objects. To deploy the program's value, run once with PULUMI_KUBERNETES_MANAGED_BY_LABEL=none.");
        }
        return inherited && !FieldPath.LABELS.in(inputs).isUnknown()
                ? MANAGED_BY.set(inputs, MANAGED_BY.in(old))
                : inputs;
    }

    private Obj inNamespace(Urn urn, Obj inputs) {
        if (isGiven(Metadata.NAMESPACE.in(inputs))
                || !context.isNamespaced(ObjectRef.of(inputs)).orElse(true)) {
            return inputs;
        }
        // A component fills in its namespace only where it knew the kind's scope in time.
        String namespace = context.ledger()
                .child(urn)
                .map(RunLedger.Child::namespace)
                .filter(name -> !name.isEmpty())
                .orElseGet(context::defaultNamespace);
        return Metadata.NAMESPACE.set(inputs, Json.of(namespace));
    }

    private static boolean isGiven(Json value) {
        return value.isUnknown() || !value.text().isEmpty();
    }
}
