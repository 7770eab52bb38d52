package io.kubessa.plugin;

import io.kubessa.common.UserError;
import io.kubessa.support.Bundled;
import io.kubessa.support.Messages;
import pulumirpc.Provider.GetMappingRequest;
import pulumirpc.Provider.GetMappingResponse;
import pulumirpc.Provider.GetSchemaRequest;
import pulumirpc.Provider.ParameterizeRequest;
import pulumirpc.Provider.ParameterizeResponse;

/** What code generators ask of a plugin: its schema, packages made from CRDs, and mappings from other tools. */
final class Packages {
    private static final String USE_THE_OFFICIAL_PLUGIN =
            "Run `pulumi package add` with the official plugin: Kubessa serves the resources of the SDK that this writes."
                    + " In a YAML program, put custom resources into a kubernetes:yaml/v2:ConfigGroup.";

    private Packages() {}

    static String schema(GetSchemaRequest request) {
        if (!request.getSubpackageName().matches("|kubernetes")) {
            throw new UserError("Kubessa has no schema for the package " + request.getSubpackageName() + ". "
                    + USE_THE_OFFICIAL_PLUGIN);
        }
        return Bundled.text("schema.json");
    }

    /** A generated SDK's resources differ from other custom resources only in the first part of their token. */
    static ParameterizeResponse parameterize(ParameterizeRequest request) {
        if (!request.hasValue()) {
            throw new UserError("Kubessa does not generate packages from CRDs. " + USE_THE_OFFICIAL_PLUGIN);
        }
        return ParameterizeResponse.newBuilder()
                .setName(request.getValue().getName())
                .setVersion(request.getValue().getVersion())
                .build();
    }

    /** No error, since {@code pulumi convert} also asks each installed plugin about the providers of others. */
    static GetMappingResponse mapping(GetMappingRequest request, Messages messages) {
        if (request.getKey().equals("terraform")) {
            messages.warn(
                    "Kubessa has no mapping from Terraform's kubernetes provider. Run `pulumi convert` with the official plugin.");
        }
        return GetMappingResponse.getDefaultInstance();
    }
}
