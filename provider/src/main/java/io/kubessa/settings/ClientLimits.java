package io.kubessa.settings;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Str;
import io.kubessa.common.JsonText;
import io.kubessa.common.UserError;
import java.time.Duration;
import java.util.Map;
import tools.jackson.core.JacksonException;

/** {@code kubeClientSettings}. A rate of 0 leaves the pace to the server's own flow control. */
public record ClientLimits(double requestsPerSecond, int burst, Duration timeout) {
    private static final int DEFAULT_BURST = 120;
    private static final int DEFAULT_TIMEOUT_SECONDS = 60;

    static ClientLimits of(Json setting, Map<String, String> env) {
        Json given = setting.unwrapped() instanceof Str text ? parse(text.value()) : setting;
        return new ClientLimits(
                number(given, "qps", env.getOrDefault("PULUMI_K8S_CLIENT_QPS", ""), 0),
                (int) number(given, "burst", env.getOrDefault("PULUMI_K8S_CLIENT_BURST", ""), DEFAULT_BURST),
                Duration.ofSeconds((long) number(
                        given, "timeout", env.getOrDefault("PULUMI_K8S_CLIENT_TIMEOUT", ""), DEFAULT_TIMEOUT_SECONDS)));
    }

    private static Json parse(String text) {
        try {
            return text.isBlank() ? Json.ABSENT : JsonText.parse(text);
        } catch (JacksonException e) {
            throw new UserError(
                    "The provider setting kubeClientSettings is not JSON. Write it like {\"qps\": 50, \"burst\": 120, \"timeout\": 30}.");
        }
    }

    private static double number(Json given, String key, String variable, double fallback) {
        String text = given.text(key).isEmpty() ? variable : given.text(key);
        try {
            return text.isEmpty() || Double.parseDouble(text) <= 0 ? fallback : Double.parseDouble(text);
        } catch (NumberFormatException e) {
            throw new UserError(
                    "The provider setting kubeClientSettings.%s is \"%s\". Give a number.".formatted(key, text));
        }
    }
}
