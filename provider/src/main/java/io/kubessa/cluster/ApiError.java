package io.kubessa.cluster;

import static java.util.stream.Collectors.joining;

import io.kubessa.common.Json;
import io.kubessa.common.UserError;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The API server refused a request, or could not be asked. */
public final class ApiError extends UserError {
    private static final long serialVersionUID = 1L;

    public enum Kind {
        /** No answer from the API server. */
        UNREACHABLE,
        /** An answer that says to try again later. */
        BUSY,
        WEBHOOK_DOWN,
        UNAUTHENTICATED,
        /** The user lacks the right. */
        FORBIDDEN,
        NOT_FOUND,
        KIND_NOT_SERVED,
        NAMESPACE_MISSING,
        /** Admission wants another object, such as a service account, or room in a quota. */
        PREREQUISITE_MISSING,
        ALREADY_EXISTS,
        /** The object is not the one that was read, or another manager has since taken a field, or a write got no reply. */
        STALE,
        /** Validation failed: the object is wrong, or the change is not allowed in place. */
        INVALID,
        /** The object does not fit its kind's schema. */
        MALFORMED,
        /** The live managedFields hold an entry in a version that the server can no longer convert. */
        BROKEN_ENTRY,
        REFUSED
    }

    /** One field that validation objects to. */
    public record Cause(String field, String message) {}

    private static final int LONGEST_ECHO = 120;
    private static final Pattern ECHO = Pattern.compile("(?s)^(Invalid value): .*[}\\]\"]: (?=[a-zA-Z`])");
    private static final Pattern ECHOED_OBJECT = Pattern.compile("(?s)^(Invalid value): \"(?:[^\"\\\\]++|\\\\.)*+\": ");

    private final Kind kind;
    private final transient List<Cause> causes;
    private final boolean down;

    ApiError(Kind kind, String message) {
        this(kind, message, List.of(), false);
    }

    private ApiError(Kind kind, String message, List<Cause> causes, boolean down) {
        super(message);
        this.kind = kind;
        this.causes = causes;
        this.down = down;
    }

    /** Reads a reply that is not a success. {@code status} is absent if the body is not JSON. */
    public static ApiError of(int code, Json status, String body) {
        String message = status.isPresent()
                ? status.text("message")
                : "HTTP " + code + " " + body.strip().lines().findFirst().orElse("");
        List<Cause> causes = status.get("details", "causes").items().stream()
                .map(cause -> new Cause(cause.text("field"), withoutEcho(cause.text("message"))))
                .toList();
        Kind kind = classify(code, status, message, causes);
        if (code == 422 && !causes.isEmpty()) {
            message = causes.stream()
                    .map(cause -> (cause.field().matches("|<nil>|patch") ? "" : cause.field() + ": ") + cause.message())
                    .distinct()
                    .collect(joining("; "));
        }
        return new ApiError(kind, message, causes, false);
    }

    public Kind kind() {
        return kind;
    }

    public boolean is(Kind... kinds) {
        return Arrays.asList(kinds).contains(kind);
    }

    public List<Cause> causes() {
        return causes;
    }

    /**
     * Whether nothing is there: each try in this run met a refused connection, an unknown host or a full timeout. A
     * failure of TLS, or any answer at all, shows that something is.
     */
    public boolean isClusterDown() {
        return down;
    }

    ApiError asDown() {
        return new ApiError(kind, Objects.toString(getMessage()), causes, true);
    }

    private static Kind classify(int code, Json status, String message, List<Cause> causes) {
        if (message.contains("denied the request") || message.contains("denied request")) {
            return Kind.REFUSED;
        }
        return switch (code) {
            case 400 ->
                message.contains("strict decoding error") || message.contains("cannot be handled as")
                        ? Kind.MALFORMED
                        : Kind.REFUSED;
            case 401 -> Kind.UNAUTHENTICATED;
            case 403 -> forbidden(message);
            case 404 -> notFound(status);
            case 409 -> status.text("reason").equals("AlreadyExists") ? Kind.ALREADY_EXISTS : Kind.STALE;
            case 422 -> invalid(causes);
            case 429, 502, 503, 504 -> Kind.BUSY;
            case 500 -> internal(message);
            default -> Kind.REFUSED;
        };
    }

    private static Kind forbidden(String message) {
        if (message.matches("(?s).* cannot \\w+ (resource|path) .*") || message.contains("attempting to grant RBAC")) {
            return Kind.FORBIDDEN;
        }
        boolean missing =
                message.matches("(?s).*(not found|no PriorityClass|exceeded quota|status unknown for quota).*");
        return missing ? Kind.PREREQUISITE_MISSING : Kind.REFUSED;
    }

    private static Kind notFound(Json status) {
        if (status.text("details", "name").isEmpty()) {
            return Kind.KIND_NOT_SERVED;
        }
        return status.text("details", "kind").equals("namespaces") ? Kind.NAMESPACE_MISSING : Kind.NOT_FOUND;
    }

    private static Kind invalid(List<Cause> causes) {
        if (causes.stream().anyMatch(cause -> cause.field().equals("metadata.uid"))) {
            return Kind.STALE;
        }
        if (causes.stream().anyMatch(cause -> cause.field().equals("patch"))) {
            return Kind.MALFORMED;
        }
        return causes.isEmpty() ? Kind.REFUSED : Kind.INVALID;
    }

    /** The server answers 500 both when it is in trouble and when an applied object makes no sense. */
    private static Kind internal(String message) {
        if (message.contains("failed calling webhook") || message.contains("conversion webhook for")) {
            return Kind.WEBHOOK_DOWN;
        }
        if (message.contains("failed to create typed patch object")
                || message.contains("failed to convert new object")) {
            return Kind.MALFORMED;
        }
        if (message.contains("field not declared in schema") || message.contains("invalid group/version")) {
            return Kind.BROKEN_ENTRY;
        }
        boolean passing = !message.matches(
                "(?s).*(request is too large|ResourceExhausted|failed to create typed live object|duplicate entries).*");
        return passing ? Kind.BUSY : Kind.REFUSED;
    }

    /** Validation quotes whole templates and objects, with whatever they hold, and appends diffs of them. */
    private static String withoutEcho(String message) {
        for (Pattern echo : List.of(ECHOED_OBJECT, ECHO)) {
            Matcher match = echo.matcher(message);
            if (match.find() && match.end() > LONGEST_ECHO) {
                return withoutEcho(match.replaceFirst("$1: "));
            }
        }
        return message.lines().findFirst().orElse("");
    }
}
