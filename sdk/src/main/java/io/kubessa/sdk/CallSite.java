package io.kubessa.sdk;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Where a program called the SDK, kept for errors that show only later, when an Output has its value.
 *
 * @param resource the Pulumi name of the resource that was being declared, or ""
 */
record CallSite(String resource, Throwable trace) {
    private static final int LINES = 3;

    static CallSite here(String resource) {
        return new CallSite(resource, new Throwable());
    }

    /** Does the work, and gives its error this resource, and these lines unless it has the program's already. */
    <T> T attribute(Supplier<T> work) {
        try {
            return work.get();
        } catch (ProgramError e) {
            var site = new CallSite(
                    e.site.resource.isEmpty() ? resource : e.site.resource,
                    e.site.hasOwnLines() ? e.site.trace : trace);
            throw new ProgramError(e.problem, site, e.getCause());
        }
    }

    boolean isInProgram() {
        return !programLines().isEmpty();
    }

    /** Lines below {@link #attribute} do not count. They only show who happened to be running when an Output had its value. */
    private boolean hasOwnLines() {
        return Arrays.stream(trace.getStackTrace())
                .takeWhile(frame -> !(frame.getClassName().equals(CallSite.class.getName())
                        && frame.getMethodName().equals("attribute")))
                .anyMatch(CallSite::isOfTheProgram);
    }

    private static boolean isOfTheProgram(StackTraceElement frame) {
        return !Libraries.CLASSES.matcher(frame.getClassName()).matches();
    }

    /** Lines to end a message with, in the form that IDEs link to the source. */
    String describe() {
        return (resource.isEmpty() ? "" : "\n    in the resource \"" + resource + "\"")
                + programLines().stream().map(line -> "\n    at " + line).collect(joining());
    }

    private List<String> programLines() {
        return Arrays.stream(trace.getStackTrace())
                .filter(CallSite::isOfTheProgram)
                .map(frame -> "%s.%s(%s:%d)"
                        .formatted(
                                frame.getClassName(),
                                frame.getMethodName(),
                                frame.getFileName(),
                                frame.getLineNumber()))
                .limit(LINES)
                .toList();
    }

    /** Apart, so that only a failing program compiles the pattern. */
    private static final class Libraries {
        static final Pattern CLASSES = Pattern.compile(Pattern.quote(CallSite.class.getPackageName())
                + "\\.[^.]+|(javax?|jdk|sun|com\\.sun|kotlin|scala|groovy|com\\.pulumi|pulumirpc|io\\.(grpc|fabric8)"
                + "|io\\.kubessa\\.(internal|common)|com\\.google|com\\.fasterxml|tools\\.jackson|net\\.javacrumbs"
                + "|org\\.(junit|assertj|apache\\.maven|codehaus|gradle))\\..*");
    }
}
