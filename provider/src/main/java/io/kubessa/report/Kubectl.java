package io.kubessa.report;

import io.kubessa.common.ObjectRef;

/** Command lines for the user to paste. A name may hold any character that a shell reads. */
public final class Kubectl {
    private Kubectl() {}

    public static String delete(ObjectRef ref) {
        return "kubectl delete " + quoted(ref.groupKind() + "/" + ref.name())
                + (ref.namespace().isEmpty() ? "" : " -n " + quoted(ref.namespace()));
    }

    static String quoted(String argument) {
        return argument.matches("[\\w./:@=,-]+") ? argument : "'" + argument.replace("'", "'\\''") + "'";
    }
}
