package io.kubessa.sdk;

import com.pulumi.resources.CustomResourceOptions;
import com.pulumi.resources.ProviderResource;
import io.kubessa.common.SdkContract;
import org.jspecify.annotations.Nullable;

/**
 * A cluster to deploy to, and the settings to use there. Resources without one use the stack's {@code kubernetes:}
 * configuration and the ambient kubeconfig.
 *
 * <p>It also serves the resources of {@code com.pulumi:kubernetes}, and that SDK's provider serves the ones here.
 */
public final class Provider extends ProviderResource {
    /** Declares a provider. */
    public Provider(String name, ProviderArgs args) {
        this(name, args, null);
    }

    /** Declares a provider with resource options. */
    public Provider(String name, ProviderArgs args, @Nullable CustomResourceOptions options) {
        super(SdkContract.PACKAGE, name, args, beforeRegistering(options));
        // Pinning a version is how a stack keeps the official plugin for some resources.
        if (options == null || options.getVersion().isEmpty()) {
            new PluginClient(this, null).verify();
        }
    }

    /** The constructor of the superclass registers the provider, kubeconfig and all. */
    private static CustomResourceOptions beforeRegistering(@Nullable CustomResourceOptions options) {
        DeploymentFixes.apply();
        return options == null ? CustomResourceOptions.Empty : options.copy();
    }
}
