package io.kubessa.report;

import io.kubessa.common.Json;
import io.kubessa.common.JsonText;
import io.kubessa.common.ObjectRef;
import io.kubessa.kinds.HelmKinds;
import io.kubessa.kinds.TypeToken;
import io.kubessa.support.Urn;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/**
 * What a report takes from the engine's event log. The log also holds secrets, in debug events and in whatever a
 * program prints, so no value of a resource is kept, and of the text only what this plugin has masked.
 */
public record EngineEvents(String stack, List<Step> steps, List<Diagnostic> diagnostics) {
    private static final Pattern WANTED = Pattern.compile("\"(resourcePreEvent|diagnosticEvent|policyEvent)\":");
    private static final int HEAD = 120;

    /** One side of a step. {@code provider} is the engine's reference to it. */
    public record State(Urn urn, String id, String provider, ObjectRef ref, String uid, boolean retained) {}

    /** A step of a resource that is no component. */
    public record Step(String op, Urn urn, Optional<State> old, Optional<State> next) {}

    /** {@code message} is "" unless it is about a resource of this plugin. */
    record Diagnostic(Urn urn, boolean isError, String message) {}

    public static EngineEvents read(Stream<String> lines) {
        var steps = new ArrayList<Step>();
        var diagnostics = new ArrayList<Diagnostic>();
        var stacks = new LinkedHashSet<String>();
        lines.filter(line -> WANTED.matcher(line)
                        .region(0, Math.min(HEAD, line.length()))
                        .find())
                .map(EngineEvents::parse)
                .forEach(event -> {
                    Json step = event.get("resourcePreEvent", "metadata");
                    if (step.isPresent()) {
                        stacks.add(Report.stackOf(new Urn(step.text("urn"))));
                    }
                    if (step.flag("new", "custom") || step.flag("old", "custom")) {
                        steps.add(new Step(
                                step.text("op"),
                                new Urn(step.text("urn")),
                                state(step.get("old"), "outputs"),
                                state(step.get("new"), "inputs")));
                    }
                    diagnostic(event).ifPresent(diagnostics::add);
                });
        return new EngineEvents(stacks.stream().findFirst().orElse(""), steps, diagnostics);
    }

    /** A CLI that was killed may have left half a line. */
    private static Json parse(String line) {
        try {
            return JsonText.parse(line);
        } catch (JacksonException e) {
            return Json.ABSENT;
        }
    }

    private static Optional<State> state(Json state, String source) {
        Json object = state.get(source);
        var urn = new Urn(state.text("urn"));
        ObjectRef ref = ObjectRef.of(object);
        if (TypeToken.isOfAnObject(urn.type())) {
            TypeToken token = TypeToken.parse(urn.type());
            // Inputs that no plugin has checked may lack all of these.
            ref = new ObjectRef(
                    token.apiVersion(),
                    ref.kind().isEmpty() ? token.impliedKind() : ref.kind(),
                    ref.namespace(),
                    ref.name().isEmpty() ? urn.name() : ref.name());
        }
        if (TypeToken.isRelease(urn.type())) {
            ref = HelmKinds.release(
                    object.text("namespace"), object.text("name").isEmpty() ? urn.name() : object.text("name"));
        }
        return state.isContainer()
                ? Optional.of(new State(
                        urn,
                        state.text("id"),
                        state.text("provider"),
                        ref,
                        object.text("metadata", "uid"),
                        state.flag("retainOnDelete")))
                : Optional.empty();
    }

    private static Optional<Diagnostic> diagnostic(Json event) {
        Json policy = event.get("policyEvent");
        if (policy.text("enforcementLevel").equals("mandatory")) {
            return Optional.of(new Diagnostic(
                    new Urn(policy.text("resourceUrn")),
                    true,
                    "It violates the policy " + policy.text("policyName") + "."));
        }
        Json said = event.get("diagnosticEvent");
        var urn = new Urn(said.text("urn"));
        String message = urn.type().startsWith("kubernetes:")
                ? said.text("message").replaceAll("<\\{%[^%]*%}>", "").strip()
                : "";
        return said.text("severity").matches("error|warning")
                ? Optional.of(new Diagnostic(urn, said.text("severity").equals("error"), message))
                : Optional.empty();
    }
}
