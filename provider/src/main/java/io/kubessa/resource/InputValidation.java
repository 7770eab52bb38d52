package io.kubessa.resource;

import io.kubessa.await.WaitFor;
import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.UserError;
import io.kubessa.kinds.Jobs;
import io.kubessa.kinds.SecretData;
import io.kubessa.kinds.TypeToken;
import io.kubessa.plan.Propagation;
import io.kubessa.settings.Setting;
import io.kubessa.settings.Settings;
import io.kubessa.support.Messages;
import io.kubessa.support.Metadata;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Refuses inputs that the server would never get to see as they were written, or that would not do what they say. */
final class InputValidation {
    private static final Set<Annotation> FLAGS = EnumSet.of(
            Annotation.AUTONAMED,
            Annotation.SKIP_AWAIT,
            Annotation.PATCH_FORCE,
            Annotation.REPLACE_UNREADY,
            Annotation.ADOPT,
            Annotation.ALLOW_REPLACE);

    private InputValidation() {}

    static void check(TypeToken token, Obj inputs, Settings settings, Messages messages) {
        if (token.isBuiltInList()) {
            throw new UserError(
                    "A list is not an object of its own. Declare its items, for instance as the objs of a ConfigGroup.");
        }
        Stream.concat(
                        Stream.of(Metadata.ALL, FieldPath.LABELS, FieldPath.ANNOTATIONS),
                        SecretData.mapsOf(inputs).stream())
                .forEach(path -> requireMap(path, inputs));
        SecretData.firstValueThatIsNoString(inputs).ifPresent(path -> {
            throw new UserError("The value of " + path + " is not a string. Put it in quotes.");
        });
        FieldPath.ANNOTATIONS.in(inputs).fields().keySet().forEach(InputValidation::checkSpelling);
        checkAnnotationValues(inputs);
        warnOfAnnotationsWithoutEffect(inputs, settings, messages);
    }

    private static void requireMap(FieldPath path, Obj inputs) {
        Json value = path.in(inputs);
        if (value.isPresent() && !value.isNull() && !value.isUnknown() && !(value.unwrapped() instanceof Obj)) {
            throw new UserError(
                    "Its " + path
                            + " is not a map. Write each entry as \"key: value\", with a space after the colon and no dash before the key.");
        }
    }

    private static void checkSpelling(String key) {
        List<String> known = Stream.of(Annotation.values()).map(Annotation::key).toList();
        String ours = Annotation.ADOPT.key().substring(0, Annotation.ADOPT.key().indexOf('/') + 1);
        List<String> meant = known.stream()
                .filter(other -> other.equalsIgnoreCase(key) || (key.startsWith(ours) && other.startsWith(ours)))
                .toList();
        if (!meant.isEmpty() && !known.contains(key)) {
            throw new UserError("There is no annotation " + key + ". Write " + String.join(" or ", meant) + ".");
        }
    }

    private static void checkAnnotationValues(Obj inputs) {
        FLAGS.forEach(flag -> require(flag, inputs, flag.on(inputs).matches("|true|false"), "\"true\" or \"false\""));
        require(
                Annotation.TIMEOUT_SECONDS,
                inputs,
                Annotation.TIMEOUT_SECONDS.on(inputs).matches("\\d{0,9}"),
                "a whole number of seconds, such as \"300\"");
        require(
                Annotation.DELETION_PROPAGATION_POLICY,
                inputs,
                Propagation.chosenIn(inputs).isPresent(),
                "foreground, background or orphan");
        if (!Annotation.WAIT_FOR.on(inputs).isEmpty()) {
            WaitFor.parse(Annotation.WAIT_FOR.on(inputs));
        }
    }

    private static void require(Annotation annotation, Obj inputs, boolean valid, String allowed) {
        if (!valid) {
            throw new UserError("The annotation %s is \"%s\". Write %s."
                    .formatted(annotation.key(), annotation.on(inputs), allowed));
        }
    }

    private static void warnOfAnnotationsWithoutEffect(Obj inputs, Settings settings, Messages messages) {
        if (Annotation.REPLACE_UNREADY.isTrueOn(inputs) && !Jobs.isJob(inputs)) {
            messages.warn(
                    "The annotation " + Annotation.REPLACE_UNREADY.key() + " has no effect: it is for Jobs only.");
        }
        if (Annotation.AUTONAMED.isTrueOn(inputs)) {
            messages.warnOnce(
                    "autonamed",
                    "The annotation " + Annotation.AUTONAMED.key()
                            + " is the provider's own. On an object with a fixed name it gets in the way of replacing: remove it.");
        }
        if (inputs.get("metadata", "annotations", "helm.sh/hook").isPresent()
                && !settings.isOn(Setting.SUPPRESS_HELM_HOOK_WARNINGS)) {
            messages.warnOnce(
                    "helm.sh/hook",
                    "Objects with the annotation helm.sh/hook are deployed like any other, not run as hooks. suppressHelmHookWarnings silences this.");
        }
    }
}
