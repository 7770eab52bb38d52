package io.kubessa.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.common.Json;
import io.kubessa.common.JsonText;
import io.kubessa.kubeconfig.Connection;
import io.kubessa.settings.Setting;
import io.kubessa.settings.Settings;
import io.kubessa.support.Cancellation;
import io.kubessa.support.Messages;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Proxy;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.Call;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.RequestBody;
import okhttp3.Response;
import tools.jackson.core.JacksonException;

/** Sends one request once, and turns the reply into JSON or an {@link ApiError}. */
final class Exchange {
    /** A refusal, and how long the server asks us to stay away. */
    static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final ApiError error;
        final RetryPolicy.Fault fault;
        final Duration retryAfter;

        Failure(ApiError error, RetryPolicy.Fault fault, Duration retryAfter) {
            super(null, null, false, false);
            this.error = error;
            this.fault = fault;
            this.retryAfter = retryAfter;
        }
    }

    /** As in client-go. */
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(30);

    private static final Pattern WARNING = Pattern.compile("299 \\S+ \"(.*)\"");
    private static final Pattern NOT_YAML = Pattern.compile("[\\x7f-\\x9f\\u2028\\u2029\\ufffe\\uffff]");

    private final Settings settings;
    private final Messages messages;

    Exchange(Settings settings, Messages messages) {
        this.settings = settings;
        this.messages = messages;
    }

    Json send(Connection connection, Request request, Duration timeout, Cancellation cancellation) {
        return send(
                connection,
                request,
                timeout,
                cancellation,
                response -> JsonText.parse(response.body().bytes()));
    }

    /** Reads lines of a streamed reply until one passes the test; absent if the stream ends first. */
    Json firstLine(
            Connection connection, Request request, Duration timeout, Cancellation cancellation, Predicate<Json> test) {
        return send(connection, request, timeout, cancellation, response -> {
            for (String line = response.body().source().readUtf8Line();
                    line != null;
                    line = response.body().source().readUtf8Line()) {
                Json value = JsonText.parse(line);
                if (test.test(value)) {
                    return value;
                }
            }
            return Json.ABSENT;
        });
    }

    private interface Reader {
        Json read(Response response) throws IOException;
    }

    private Json send(
            Connection connection, Request request, Duration timeout, Cancellation cancellation, Reader reader) {
        okhttp3.Request http = toHttp(connection.server(), request);
        Call call = connection
                .client()
                .newBuilder()
                .connectTimeout(Collections.min(List.of(timeout, CONNECT_TIMEOUT)))
                .readTimeout(timeout)
                .writeTimeout(timeout)
                .build()
                .newCall(http);
        long start = System.nanoTime();
        String outcome = "no reply";
        try (var ignored = cancellation.onCancel(call::cancel);
                Response response = call.execute()) {
            outcome = String.valueOf(response.code());
            response.headers("Warning").forEach(header -> passOnWarning(header, request));
            if (!response.isSuccessful()) {
                throw failure(response);
            }
            return reader.read(response);
        } catch (IOException e) {
            cancellation.check();
            boolean proxied = !Proxy.NO_PROXY.equals(connection.client().proxy());
            RetryPolicy.Fault fault = faultOf(e, proxied);
            throw fault == RetryPolicy.Fault.TIMED_OUT
                    ? timedOut(connection)
                    : unreachable(
                            connection,
                            fault,
                            Objects.requireNonNullElse(
                                    e.getMessage(), e.getClass().getSimpleName()));
        } catch (JacksonException e) {
            throw unreachable(connection, RetryPolicy.Fault.BROKEN, "its reply is not JSON");
        } finally {
            log(http, outcome, Duration.ofNanos(System.nanoTime() - start));
        }
    }

    private static okhttp3.Request toHttp(HttpUrl server, Request request) {
        HttpUrl.Builder url = server.newBuilder();
        request.path().forEach(url::addPathSegment);
        request.query().forEach(url::addQueryParameter);
        RequestBody body = null;
        if (request.body().isPresent()) {
            // The server reads an applied body as YAML, which refuses or folds characters that JSON lets stand.
            String text = NOT_YAML.matcher(JsonText.print(request.body()))
                    .replaceAll(
                            found -> "\\\\u%04x".formatted((int) found.group().charAt(0)));
            body = RequestBody.create(text.getBytes(UTF_8), MediaType.get(request.mediaType()));
        }
        return new okhttp3.Request.Builder()
                .url(url.build())
                .method(request.method(), body)
                .header("Accept", request.accepts())
                .header("User-Agent", "kubessa")
                .build();
    }

    private static Failure failure(Response response) throws IOException {
        String body = response.body().string();
        Json status;
        try {
            status = JsonText.parse(body);
        } catch (JacksonException plainText) {
            status = Json.ABSENT;
        }
        String retryAfter = Objects.requireNonNullElse(response.header("Retry-After"), "");
        ApiError error =
                ApiError.of(response.code(), status.text("kind").equals("Status") ? status : Json.ABSENT, body);
        return new Failure(
                error,
                switch (error.kind()) {
                    case BUSY -> RetryPolicy.Fault.BUSY;
                    case FORBIDDEN -> RetryPolicy.Fault.FORBIDDEN;
                    default -> RetryPolicy.Fault.FINAL;
                },
                Duration.ofSeconds(retryAfter.matches("\\d{1,6}") ? Long.parseLong(retryAfter) : 0));
    }

    /** A proxy that is down says nothing about the cluster behind it. */
    static RetryPolicy.Fault faultOf(IOException failure, boolean proxied) {
        if (failure instanceof SocketTimeoutException) {
            return RetryPolicy.Fault.TIMED_OUT;
        }
        return !proxied && (failure instanceof ConnectException || failure instanceof UnknownHostException)
                ? RetryPolicy.Fault.NO_LISTENER
                : RetryPolicy.Fault.BROKEN;
    }

    static Failure timedOut(Connection connection) {
        return unreachable(
                connection,
                RetryPolicy.Fault.TIMED_OUT,
                "no reply in time. If it is only slow, raise the timeout in kubeClientSettings");
    }

    static Failure unreachable(Connection connection, RetryPolicy.Fault fault, String cause) {
        String message = "cannot reach the API server at %s (context \"%s\"): %s"
                .formatted(connection.server().newBuilder().username("").password(""), connection.context(), cause);
        return new Failure(new ApiError(ApiError.Kind.UNREACHABLE, message), fault, Duration.ZERO);
    }

    private void passOnWarning(String header, Request request) {
        Matcher warning = WARNING.matcher(header);
        if (warning.matches()
                && !(warning.group(1).contains("deprecated") && settings.isOn(Setting.SUPPRESS_DEPRECATION_WARNINGS))) {
            String text = warning.group(1).replaceAll("\\\\(.)", "$1");
            String whole = request.object().map(ref -> ref + ": ").orElse("") + "The API server warns: " + text;
            // That a version is deprecated would be said of each of its objects.
            messages.warnOnce(text.matches("\\S+ \\S+ is deprecated.*") ? text : whole, whole);
        }
    }

    /** No header, body or selector: all may hold secrets. */
    private void log(okhttp3.Request http, String outcome, Duration time) {
        if (!settings.isSet(Setting.REQUEST_LOG)) {
            return;
        }
        String query = http.url().encodedQuery() == null
                ? ""
                : "?" + http.url().encodedQuery().replaceAll("(labelSelector=)[^&]+", "$1[hidden]");
        String line = "%s %s %s%s %s %dms%n"
                .formatted(Instant.now(), http.method(), http.url().encodedPath(), query, outcome, time.toMillis());
        try {
            Files.writeString(
                    Path.of(settings.text(Setting.REQUEST_LOG)),
                    line,
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        } catch (IOException e) {
            messages.warnOnce(
                    "requestLog", "Cannot write the requestLog: " + e + ". Give a file in a folder that exists.");
        }
    }
}
