package io.kubessa.sdk;

import com.pulumi.core.Output;
import com.pulumi.core.annotations.Import;
import com.pulumi.resources.CustomResourceOptions;
import com.pulumi.resources.ResourceArgs;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The inputs of a {@link Release}, and the options to register it with. */
final class ReleaseInputs extends ResourceArgs {
    @Import
    @Nullable
    Output<?> chart,
            version,
            devel,
            repositoryOpts,
            plainHttp,
            verify,
            keyring,
            dependencyUpdate,
            name,
            values,
            valueYamlFiles,
            skipCrds,
            namespace,
            skipAwait,
            waitForJobs,
            timeout,
            atomic,
            cleanupOnFail,
            createNamespace,
            disableWebhooks,
            disableCRDHooks,
            forceUpdate,
            takeOwnership,
            reuseValues,
            resetValues,
            replace,
            lint,
            renderSubchartNotes,
            maxHistory,
            postrender,
            description;

    final CustomResourceOptions options;

    ReleaseInputs(String resourceName, ReleaseArgs args, @Nullable CustomResourceOptions givenOptions) {
        var subject = "Release \"" + resourceName + "\"";
        var given = Objects.requireNonNullElse(givenOptions, CustomResourceOptions.Empty);
        var verified = RegistrationOptions.plugin(given, subject).verify();
        var settled = args.settings.settle(subject, CallSite.here(""));
        ImportedFields.setSettled(this, settled);
        options = RegistrationOptions.forObject(given, Output.tuple(verified, Output.all(settled.values())), null);
    }
}
