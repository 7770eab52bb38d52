package io.kubessa.helm;

import io.kubessa.secrets.SecretMask;
import io.kubessa.settings.Settings;
import io.kubessa.support.Cancellation;

/** What one provider has of Helm. */
public record Helm(HelmProgram program, ChartFetcher fetcher, ChartDependencies dependencies, ChartRenderer renderer) {
    public static Helm of(Settings settings, Cancellation cancellation, SecretMask secrets) {
        var program = new HelmProgram(settings, cancellation);
        return new Helm(
                program,
                new ChartFetcher(program, secrets),
                new ChartDependencies(program),
                new ChartRenderer(program));
    }
}
