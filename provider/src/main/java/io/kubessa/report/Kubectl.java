package io.kubessa.report;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Arr;
import io.kubessa.common.JsonText;
import io.kubessa.common.ObjectRef;
import java.util.List;

/** Command lines for the user to paste. A name may hold any character that a shell reads. */
public final class Kubectl {
    private Kubectl() {}

    public static String delete(ObjectRef ref) {
        return "kubectl delete " + target(ref);
    }

    static String patch(ObjectRef ref, List<Json> operations) {
        return "kubectl patch " + target(ref) + " --type=json -p " + quoted(JsonText.print(new Arr(operations)));
    }

    private static String target(ObjectRef ref) {
        return quoted(ref.groupKind() + "/" + ref.name())
                + (ref.namespace().isEmpty() ? "" : " -n " + quoted(ref.namespace()));
    }

    public static String quoted(String argument) {
        return argument.matches("[\\w./:@=,-]+") ? argument : "'" + argument.replace("'", "'\\''") + "'";
    }
}
