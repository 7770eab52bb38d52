package io.kubessa.sdk;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import com.pulumi.exceptions.RunException;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionException;

/** Words the exception that ended a program, for which Pulumi would print a command line and some hundred frames. */
final class FailureReport {
    private FailureReport() {}

    /** Empty where neither the program nor the engine has a part in it, so that the whole trace is all there is to go by. */
    static Optional<String> of(Throwable failure) {
        var chain = Throwables.getCausalChain(failure);
        var explained = chain.stream().filter(RunException.class::isInstance).findFirst();
        if (explained.isPresent()) {
            return explained.map(error ->
                    error.getMessage() + (error instanceof ProgramError ? "" : new CallSite("", error).describe()));
        }
        var thrown = chain.stream()
                .filter(link -> !(link instanceof CompletionException) && new CallSite("", link).isInProgram())
                .toList();
        if (thrown.isEmpty()) {
            return chain.stream()
                    .filter(StatusRuntimeException.class::isInstance)
                    .findFirst()
                    .map(FailureReport::ofTheEngine);
        }
        var innermost = thrown.get(thrown.size() - 1);
        var lines = chain.subList(chain.indexOf(thrown.get(0)), chain.size()).stream()
                .filter(link -> !(link instanceof CompletionException))
                .map(Throwable::toString)
                .collect(joining("\n  caused by "));
        return Optional.of("The program threw " + lines + new CallSite("", innermost).describe()
                + "\nPulumi's --debug shows the whole trace.");
    }

    private static String ofTheEngine(Throwable refusal) {
        var said = Objects.requireNonNullElse(Status.fromThrowable(refusal).getDescription(), refusal.toString());
        return said.startsWith("resource monitor shut down")
                ? "The program was stopped, since the run has failed or was cancelled."
                : PluginClient.withoutRpcCode(said);
    }
}
