package io.kubessa.sdk;

import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import com.pulumi.resources.CustomResourceOptions;
import com.pulumi.resources.ProviderResource;
import com.pulumi.resources.Resource;
import com.pulumi.resources.ResourceOptions;
import io.kubessa.common.SdkContract;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the SDK reads from, and adds to, the resource options that a program gives it. */
final class RegistrationOptions {
    private RegistrationOptions() {}

    /** The plugin that will serve a resource: its own provider's, else its parent's, else the default one. */
    static PluginClient plugin(ResourceOptions options, String subject) {
        var own = options.getProvider();
        if (own.isPresent() && !isKubernetes(own.get())) {
            throw new ProgramError(
                    "%s: its provider \"%s\" is not a Kubernetes provider. Pass an io.kubessa.sdk.Provider."
                            .formatted(subject, own.get().pulumiResourceName()));
        }
        var listed = listed(options);
        if (own.isPresent() && listed.isPresent() && !own.equals(listed)) {
            throw new ProgramError(subject + ": provider(...) and providers(...) name different providers. Keep one.");
        }
        var provider = own.or(() -> listed)
                .or(() -> options.getParent()
                        .flatMap(parent -> PulumiInternals.providerForChildren(parent, SdkContract.INFO)));
        return new PluginClient(provider.orElse(null), options.getVersion().orElse(null));
    }

    static CustomResourceOptions forObject(CustomResourceOptions given, Output<?> gate, @Nullable Output<String> id) {
        return CustomResourceOptions.merge(
                given, CustomResourceOptions.builder().dependsOn(after(gate)).build(), id);
    }

    /**
     * Pulumi's SDK tells the plugin only of a component's {@code providers}. With {@code provider}, or with a parent's,
     * the children would go to the default cluster without a word.
     */
    static ComponentResourceOptions forGroup(ComponentResourceOptions given, PluginClient plugin, Output<?> gate) {
        var added = ComponentResourceOptions.builder().dependsOn(after(gate));
        if (plugin.provider() != null && listed(given).isEmpty()) {
            added.providers(plugin.provider());
        }
        return ComponentResourceOptions.merge(given, added.build());
    }

    /**
     * Holds a registration back until the gate has resolved, without recording a dependency. Pulumi awaits this before
     * the inputs, and reports a failure here as it is, where one in an input would be wrapped in a stack trace.
     */
    private static Output<List<Resource>> after(Output<?> gate) {
        return PulumiInternals.resolve(PulumiInternals.reportingFirst(gate)).applyValue(unused -> List.of());
    }

    private static Optional<ProviderResource> listed(ResourceOptions options) {
        return options instanceof ComponentResourceOptions component
                ? component.getProviders().stream()
                        .filter(RegistrationOptions::isKubernetes)
                        .findFirst()
                : Optional.empty();
    }

    private static boolean isKubernetes(ProviderResource provider) {
        return PulumiInternals.packageOf(provider).equals(SdkContract.PACKAGE);
    }
}
