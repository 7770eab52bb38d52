package io.kubessa.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import io.kubessa.net.ProxyServer;
import io.kubessa.support.Cancellation;
import java.io.IOException;
import java.net.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import okhttp3.Call;
import okhttp3.ConnectionSpec;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** Fetches manifests from URLs. It follows redirects itself, since each host may need another proxy. */
record Downloads(Map<String, String> env, Cancellation cancellation) {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(2);
    private static final Duration SILENCE_LIMIT = Duration.ofSeconds(30);
    private static final int MOST_REDIRECTS = 10;

    String text(String address) {
        String source = Addresses.shown(address);
        String text = YamlFile.decode(bytes(address), source);
        // The content type proves nothing: plain servers label YAML as anything.
        if (text.stripLeading().startsWith("<")) {
            throw new UserError(source + ": the server answered with an HTML page, not a manifest."
                    + " Use the address of the raw file, and check that it needs no login.");
        }
        return text;
    }

    byte[] bytes(String address) {
        String source = Addresses.shown(address);
        HttpUrl url = HttpUrl.parse(address);
        for (int redirects = 0; url != null && redirects <= MOST_REDIRECTS; redirects++) {
            OkHttpClient client = clientFor(url);
            Call call = client.newCall(request(url));
            Cancellation.Registration stop = cancellation.onCancel(call::cancel);
            try (stop;
                    Response response = call.execute()) {
                String location = response.header("Location");
                if (!response.isRedirect() || location == null) {
                    return body(response, source);
                }
                url = url.resolve(location);
            } catch (IOException e) {
                cancellation.check();
                throw new UserError(
                        source + ": cannot be fetched: " + Addresses.withoutCredentials(String.valueOf(e.getMessage()))
                                + ". Check the URL, the network and the proxy variables.");
            } finally {
                client.connectionPool().evictAll();
            }
        }
        throw new UserError(source
                + (url == null
                        ? ": not a valid URL, or redirected to none. In a password, write / as %2F."
                        : ": redirected more than " + MOST_REDIRECTS + " times.")
                + " Check the URL.");
    }

    private static byte[] body(Response response, String source) throws IOException {
        if (response.code() != 200) {
            throw new UserError(
                    source + ": the server answered " + response.code() + ". Check the URL and your access to it.");
        }
        return YamlFile.bytes(response.body().byteStream(), source);
    }

    private static Request request(HttpUrl url) {
        var request = new Request.Builder().url(url);
        if (!url.username().isEmpty() || !url.password().isEmpty()) {
            request.header("Authorization", Credentials.basic(url.username(), url.password(), UTF_8));
        }
        return request.build();
    }

    private OkHttpClient clientFor(HttpUrl url) {
        var builder = new OkHttpClient.Builder()
                .connectionSpecs(List.of(url.isHttps() ? ConnectionSpec.MODERN_TLS : ConnectionSpec.CLEARTEXT))
                .readTimeout(SILENCE_LIMIT)
                .callTimeout(TIME_LIMIT)
                .followRedirects(false)
                .proxy(Proxy.NO_PROXY);
        ProxyServer.forUrl(url, env).ifPresent(proxy -> proxy.configure(builder));
        return builder.build();
    }
}
