package io.kubessa.sdk;

import com.pulumi.exceptions.RunException;
import org.jspecify.annotations.Nullable;

/** A mistake in a program. Pulumi prints only the message, which ends with the resource and the program's own lines. */
final class ProgramError extends RunException {
    private static final long serialVersionUID = 1L;

    final String problem;
    final transient CallSite site;

    ProgramError(String problem) {
        this(problem, (Throwable) null);
    }

    ProgramError(String problem, @Nullable Throwable cause) {
        this(problem, CallSite.here(""), cause);
    }

    ProgramError(String problem, CallSite site, @Nullable Throwable cause) {
        super(problem, cause);
        this.problem = problem;
        this.site = site;
    }

    @Override
    public String getMessage() {
        return problem + site.describe();
    }
}
