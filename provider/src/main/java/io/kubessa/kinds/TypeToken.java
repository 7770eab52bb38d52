package io.kubessa.kinds;

import io.kubessa.common.GroupKind;
import io.kubessa.common.SdkContract;
import io.kubessa.common.UserError;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a resource's type token says: {@code kubernetes:<group>/<version>:<Kind>}, with "Patch" after the kind or not. */
public record TypeToken(String apiVersion, String name) {
    /** An SDK that was generated from CRDs has its own name in place of "kubernetes". */
    private static final Pattern FORM = Pattern.compile("[^:]+:(?:core/([^:/]+)|([^:/]+/[^:/]+)):([^:]+)");

    private static final String PATCH = "Patch";

    public static TypeToken parse(String token) {
        Matcher parts = FORM.matcher(token);
        if (!parts.matches()) {
            throw new UserError(
                    "\"" + token
                            + "\" is not the type of a Kubernetes object. Write kubernetes:<group>/<version>:<Kind>, with \"core\" for the core group.");
        }
        return new TypeToken(parts.group(1) == null ? parts.group(2) : parts.group(1), parts.group(3));
    }

    /** The kind where the inputs do not name one. */
    public String impliedKind() {
        String target = name.endsWith(PATCH) ? name.substring(0, name.length() - PATCH.length()) : name;
        return BuiltInKinds.contains(GroupKind.of(apiVersion, target)) ? target : name;
    }

    /** A custom kind may itself end in "Patch". */
    public boolean isPatchOf(String kind) {
        return name.equals(kind + PATCH);
    }

    public boolean isBuiltInList() {
        return name.endsWith("List")
                && BuiltInKinds.contains(GroupKind.of(apiVersion, name.substring(0, name.length() - "List".length())));
    }

    /** Whether the type is that of one Kubernetes object, in this package. */
    public static boolean isOfAnObject(String token) {
        return token.startsWith("kubernetes:")
                && !token.startsWith("kubernetes:helm")
                && FORM.matcher(token).matches();
    }

    public static boolean isRelease(String token) {
        return token.equals(SdkContract.RELEASE);
    }
}
