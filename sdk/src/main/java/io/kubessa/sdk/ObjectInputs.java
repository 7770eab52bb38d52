package io.kubessa.sdk;

import com.google.gson.JsonElement;
import com.pulumi.core.Output;
import com.pulumi.core.annotations.Import;
import com.pulumi.resources.ResourceArgs;
import io.kubessa.common.FieldPath;
import io.kubessa.common.SdkContract;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * An object's top-level keys as a resource's inputs. Pulumi sends only declared fields, so the keys of the built-in kinds
 * are listed; one input for the whole object would hide its paths from {@code ignoreChanges}.
 */
final class ObjectInputs extends ResourceArgs {
    @Import
    @Nullable
    Output<JsonElement> apiVersion,
            kind,
            metadata,
            spec,
            status,
            action,
            addressType,
            aggregationRule,
            allowVolumeExpansion,
            allowedTopologies,
            automountServiceAccountToken,
            binaryData,
            capacity,
            conditions,
            count,
            data,
            deprecatedCount,
            deprecatedFirstTimestamp,
            deprecatedLastTimestamp,
            deprecatedSource,
            description,
            driverName,
            endpoints,
            eventTime,
            firstTimestamp,
            globalDefault,
            handler,
            imagePullSecrets,
            immutable,
            involvedObject,
            lastTimestamp,
            maximumVolumeSize,
            message,
            mountOptions,
            nodeTopology,
            note,
            overhead,
            parameters,
            ports,
            preemptionPolicy,
            provisioner,
            reason,
            reclaimPolicy,
            regarding,
            related,
            reportingComponent,
            reportingController,
            reportingInstance,
            revision,
            roleRef,
            rules,
            scheduling,
            secrets,
            series,
            source,
            storageClassName,
            stringData,
            subjects,
            subsets,
            target,
            template,
            type,
            value,
            volumeBindingMode,
            webhooks;

    /** Every other key. The plugin moves these back to the top level. */
    @Import
    @Nullable
    Output<JsonElement> additionalFields;

    private final List<Output<JsonElement>> all = new ArrayList<>();

    ObjectInputs(Manifest<?> manifest) {
        var others = JsonTrees.NODES.objectNode();
        for (var field : manifest.withSecretsMarked().properties()) {
            var key = field.getKey();
            // Pulumi drops an input that is null, but keeps a null inside one.
            if (ImportedFields.has(this, key)
                    && !key.equals(SdkContract.ADDITIONAL_FIELDS)
                    && !field.getValue().isNull()) {
                add(key, EngineValues.settle(field.getValue(), FieldPath.ROOT.child(key), manifest.toString()));
            } else {
                others.set(key, field.getValue());
            }
        }
        if (!others.isEmpty()) {
            add(SdkContract.ADDITIONAL_FIELDS, EngineValues.settle(others, FieldPath.ROOT, manifest.toString()));
        }
    }

    /** Resolves once every input has. */
    Output<List<JsonElement>> settled() {
        return Output.all(all);
    }

    private void add(String key, Output<JsonNode> settled) {
        var encoded = settled.applyValue(EngineValues::encode);
        ImportedFields.set(this, key, encoded);
        all.add(encoded);
    }
}
