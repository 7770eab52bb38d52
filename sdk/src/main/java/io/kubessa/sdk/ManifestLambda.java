package io.kubessa.sdk;

import com.pulumi.core.Output;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The lambda of {@link Manifest#build}. What is deployed comes from a run with the real values. Runs with stand-ins only
 * find the places that depend on a secret or unknown one: those at which the results differ.
 */
record ManifestLambda<T extends HasMetadata>(Function<Refs, T> lambda) {
    /** A run waits inside the lambda for each Output, so it needs a thread to itself. */
    private static final Executor THREADS = Executors.newCachedThreadPool(work -> {
        var thread = new Thread(work, "kubessa-manifest");
        thread.setDaemon(true);
        return thread;
    });

    /** An object made of stand-ins alone. A resource needs its kind before any Output has a value. */
    T sample() {
        var allStandIns = new Refs.Source() {
            @Override
            public <V> V valueOf(Output<V> output, V standIn) {
                return standIn;
            }
        };
        return withSomeForm(form -> call(new Refs(allStandIns, new StandIns(form, 0))), true);
    }

    /** The object, with an Output at each place that is secret or unknown, and with the dependencies of all it read. */
    Output<ObjectNode> resolve(Kind kind, CallSite site) {
        return PulumiInternals.computedOn(
                THREADS,
                () -> site.attribute(() -> {
                    var first = new Run(false);
                    JsonNode marked;
                    try {
                        marked = marked(first, StandIns.Form.WORD);
                    } catch (Thrown e) {
                        if (!first.metUnknown && !first.succeeded) {
                            throw e.explain("threw", first.metSecret);
                        }
                        marked = withSomeForm(form -> marked(first, form), !first.metSecret);
                    }
                    if (!Kind.of(marked).equals(kind)) {
                        throw new ProgramError(
                                "The kind that the lambda of Manifest.build gives must not depend on an Output,"
                                        + " because it decides the resource's type.");
                    }
                    var object = (ObjectNode) marked;
                    return Output.all(first.read).applyValue(unused -> object);
                }));
    }

    private JsonNode marked(Run first, StandIns.Form form) {
        var object = first.with(form, 0);
        var withOtherUnknowns = first.metUnknown ? variants(false, form, 1) : List.<JsonNode>of();
        var withOtherSecrets = first.metSecret ? variants(true, form, 0) : List.<JsonNode>of();
        return DependentPlaces.mark(object, withOtherUnknowns, withOtherSecrets);
    }

    private List<JsonNode> variants(boolean replacesSecrets, StandIns.Form form, int from) {
        return IntStream.range(from, StandIns.VARIANTS)
                .mapToObj(variant -> new Run(replacesSecrets).with(form, variant))
                .toList();
    }

    private <R> R withSomeForm(Function<StandIns.Form, R> work, boolean mayQuote) {
        var failures = new ArrayList<Thrown>();
        for (var form : StandIns.Form.values()) {
            try {
                return work.apply(form);
            } catch (Thrown e) {
                failures.add(e);
            }
        }
        throw failures.get(0)
                .explain(
                        "also runs with stand-ins for its Outputs, so whatever parses or checks a value belongs in"
                                + " the Output's applyValue. With stand-ins it threw",
                        !mayQuote);
    }

    private T call(Refs refs) {
        T object;
        try {
            object = lambda.apply(refs);
        } catch (ProgramError | FailedOutput e) {
            throw e;
        } catch (RuntimeException e) {
            throw new Thrown(e);
        }
        if (object == null) {
            throw new ProgramError("The lambda of Manifest.build gave null. Return the object.");
        }
        return object;
    }

    /** Gives real values, but stand-ins for the unknown ones, and for the secret ones if asked. */
    private final class Run implements Refs.Source {
        private final boolean replacesSecrets;
        private final List<Output<Boolean>> read = new ArrayList<>();
        private boolean metUnknown;
        private boolean metSecret;
        private boolean succeeded;

        Run(boolean replacesSecrets) {
            this.replacesSecrets = replacesSecrets;
        }

        JsonNode with(StandIns.Form form, int variant) {
            var object = call(new Refs(this, new StandIns(form, variant)));
            succeeded = true;
            return Models.tree(object, object.getClass().getSimpleName());
        }

        @Override
        @SuppressWarnings("NullAway") // The program gets the null that its own Output holds.
        public <V> V valueOf(Output<V> output, V standIn) {
            PulumiInternals.Resolved<V> value;
            try {
                value = PulumiInternals.await(output);
            } catch (CompletionException e) {
                throw new FailedOutput(e);
            }
            read.add(PulumiInternals.resolve(output).applyValue(unused -> true));
            metUnknown |= !value.known();
            metSecret |= value.known() && value.secret();
            return !value.known() || (value.secret() && replacesSecrets) ? standIn : value.value();
        }
    }

    /** The failure of something that the lambda reads, which is no fault of the lambda. */
    private static final class FailedOutput extends CompletionException {
        private static final long serialVersionUID = 1L;

        FailedOutput(CompletionException failure) {
            super(failure.getCause());
        }
    }

    private static final class Thrown extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final RuntimeException thrown;

        Thrown(RuntimeException thrown) {
            super(null, null, false, false);
            this.thrown = thrown;
        }

        /** An exception's message often quotes the value that it stumbled over. */
        ProgramError explain(String what, boolean hadSecrets) {
            return new ProgramError(
                    "The lambda of Manifest.build " + what + " "
                            + (hadSecrets ? thrown.getClass().getName() : thrown.toString()),
                    new CallSite("", thrown),
                    null);
        }
    }
}
