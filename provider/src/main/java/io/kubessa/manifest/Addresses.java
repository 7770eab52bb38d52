package io.kubessa.manifest;

import java.util.regex.Pattern;

/** Tells remote sources from paths, and shows them without the credentials that they may carry. */
public final class Addresses {
    private static final Pattern URL = Pattern.compile("(?i)https?://");
    private static final Pattern REMOTE =
            Pattern.compile("(?i)(git::)?([a-z][a-z0-9+]*://|[a-z][a-z0-9_.-]*@[a-z0-9.-]+[:/]|github\\.com[:/])");
    private static final Pattern SIGN_OF_GIT = Pattern.compile("[?&](ref|version)=|\\.git($|[/?])|[^:]//");
    private static final Pattern FILE_NAME = Pattern.compile("\\.(ya?ml|json)($|[/?])");

    /** The second form is a password with a slash that nobody encoded, where a port would have to stand. */
    private static final Pattern USER_INFO =
            Pattern.compile("(?i)(https?://)(?:[^/\\s]*|[^/\\s:\\[]*+:(?!\\d++/)\\S*)@");

    private static final Pattern QUERY_VALUE =
            Pattern.compile("([?&](?!(?:ref|version|timeout|submodules)=)[\\w.-]++=)[^&\\s'\"]++");

    private Addresses() {}

    static boolean isUrl(String source) {
        return URL.matcher(source).lookingAt();
    }

    /** Whether Kustomize would fetch this, were there no such folder. */
    static boolean isRemote(String source) {
        return REMOTE.matcher(source).lookingAt();
    }

    /** Whether a source is evidently a folder in a Git repository, and not the URL of a file. */
    public static boolean isRepository(String source) {
        return isRemote(source)
                && (!isUrl(source)
                        || (SIGN_OF_GIT.matcher(source).find()
                                && !FILE_NAME.matcher(source).find()));
    }

    static String shown(String source) {
        return isRemote(source) ? withoutCredentials(source) : source;
    }

    /** Hides the user, the password and signed query values of each URL in a text. */
    static String withoutCredentials(String text) {
        return QUERY_VALUE.matcher(USER_INFO.matcher(text).replaceAll("$1")).replaceAll("$1[secret]");
    }
}
