package io.kubessa.manifest;

import io.kubessa.connection.Proxies;
import io.kubessa.model.Cancellation;
import io.kubessa.model.UserError;
import io.kubessa.model.YamlFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import okhttp3.Call;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Fetches manifests from URLs. */
final class Downloads {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(2);

    private final Map<String, String> env;
    private final Cancellation cancellation;
    private @Nullable OkHttpClient client;

    Downloads(Map<String, String> env, Cancellation cancellation) {
        this.env = env;
        this.cancellation = cancellation;
    }

    String text(String address) {
        String source = Addresses.shown(address);
        Call call = client().newCall(request(address, source));
        Cancellation.Registration stop = cancellation.onCancel(call::cancel);
        try (stop;
                Response response = call.execute()) {
            if (response.code() != 200) {
                throw new UserError(
                        source + ": the server answered " + response.code() + ". Check the URL and your access to it.");
            }
            String text = YamlFile.decode(YamlFile.bytes(response.body().byteStream(), source), source);
            // The content type proves nothing: plain servers label YAML as anything.
            if (text.stripLeading().startsWith("<")) {
                throw new UserError(source + ": the server answered with an HTML page, not a manifest."
                        + " Use the address of the raw file, and check that it needs no login.");
            }
            return text;
        } catch (IOException e) {
            cancellation.check();
            throw new UserError(
                    source + ": cannot be fetched: " + Addresses.withoutCredentials(String.valueOf(e.getMessage()))
                            + ". Check the URL, the network and the proxy variables.");
        }
    }

    private static Request request(String address, String source) {
        HttpUrl url = HttpUrl.parse(address);
        if (url == null) {
            throw new UserError(source + ": not a valid URL.");
        }
        var request = new Request.Builder().url(url);
        if (!url.username().isEmpty() || !url.password().isEmpty()) {
            request.header("Authorization", Credentials.basic(url.username(), url.password(), StandardCharsets.UTF_8));
        }
        return request.build();
    }

    private synchronized OkHttpClient client() {
        if (client == null) {
            var builder = new OkHttpClient.Builder()
                    .readTimeout(Duration.ofSeconds(30))
                    .callTimeout(TIME_LIMIT);
            Proxies.fromEnvironment(env).configure(builder);
            client = builder.build();
        }
        return client;
    }
}
