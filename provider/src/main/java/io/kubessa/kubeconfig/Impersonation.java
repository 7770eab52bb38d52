package io.kubessa.kubeconfig;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.common.Json;
import java.net.URLEncoder;
import okhttp3.Headers;

/** The headers behind a kubeconfig's {@code as}, {@code as-uid}, {@code as-groups} and {@code as-user-extra}. */
final class Impersonation {
    private Impersonation() {}

    static Headers headers(KubeconfigEntry user) {
        var headers = new Headers.Builder();
        add(headers, "User", user.text("as"), user);
        add(headers, "Uid", user.text("as-uid"), user);
        for (Json group : user.fields().get("as-groups").items()) {
            add(headers, "Group", group.text(), user);
        }
        user.fields().get("as-user-extra").fields().forEach((key, values) -> {
            String name = "Extra-" + URLEncoder.encode(key, UTF_8).replace("+", "%20");
            values.items().forEach(value -> add(headers, name, value.text(), user));
        });
        Headers built = headers.build();
        if (built.size() > 0 && !user.has("as")) {
            throw user.error("as-uid, as-groups and as-user-extra need \"as\". Add the user to act as.");
        }
        return built;
    }

    private static void add(Headers.Builder headers, String name, String value, KubeconfigEntry user) {
        if (value.chars().anyMatch(Character::isISOControl)) {
            throw user.error("a name to impersonate holds a line break or another control character. Remove it.");
        }
        if (!value.isEmpty()) {
            headers.addUnsafeNonAscii("Impersonate-" + name, value);
        }
    }
}
