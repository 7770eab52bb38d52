package io.kubessa.common;

/** A failure that the user can mend. Its message names the subject, the cause and the remedy, and is all they see. */
public class UserError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UserError(String message) {
        super(message, null, false, false);
    }
}
