package io.kubessa.sdk;

import com.google.gson.JsonElement;
import com.pulumi.core.Output;
import com.pulumi.core.annotations.Import;
import com.pulumi.resources.ResourceArgs;
import io.kubessa.common.FieldPath;
import io.kubessa.common.SdkContract;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * An object's top-level keys as a resource's inputs. Pulumi sends only declared fields, so the keys of the built-in kinds
 * are listed; one input for the whole object would hide its paths from {@code ignoreChanges}.
 */
final class ObjectInputs extends ResourceArgs {
    private static final Set<String> KEYS = ImportedFields.names(ObjectInputs.class);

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

    /** Every other key. {@link MonitorFilter}, or else the plugin, moves these back to the top level. */
    @Import
    @Nullable
    Output<JsonElement> additionalFields;

    private final List<Output<JsonElement>> all = new ArrayList<>();

    /** The object is the manifest's, once that is built. */
    ObjectInputs(Manifest<?> manifest, Output<ObjectNode> object, CallSite site) {
        var subject = manifest.toString();
        if (manifest.isBuilt()) {
            byInput(manifest.tree).forEach((key, value) -> add(key, settle(key, value, subject, site)));
            return;
        }
        // Which keys the lambda will give is not known, and Pulumi leaves out an input that comes to null.
        var inputs = object.applyValue(ObjectInputs::byInput);
        for (var key : KEYS) {
            add(
                    key,
                    manifest.tree.has(key)
                            ? settle(key, manifest.tree.get(key), subject, site)
                            : inputs.apply(given -> Optional.ofNullable(given.get(key))
                                    .map(value -> settle(key, value, subject, site))
                                    .orElseGet(() -> Output.ofNullable(null))));
        }
    }

    /** Resolves once every input has. */
    Output<?> settled() {
        return Output.all(all.stream().map(PulumiInternals::resolve).toList());
    }

    private static Map<String, JsonNode> byInput(ObjectNode object) {
        var inputs = new LinkedHashMap<String, JsonNode>();
        var others = JsonTrees.NODES.objectNode();
        for (var field : Manifest.withSecretsMarked(object).properties()) {
            var key = field.getKey();
            // Pulumi drops an input that is null, but keeps a null inside one.
            if (KEYS.contains(key)
                    && !key.equals(SdkContract.ADDITIONAL_FIELDS)
                    && !field.getValue().isNull()) {
                inputs.put(key, field.getValue());
            } else {
                others.set(key, field.getValue());
            }
        }
        if (!others.isEmpty()) {
            inputs.put(SdkContract.ADDITIONAL_FIELDS, others);
        }
        return inputs;
    }

    private static Output<JsonElement> settle(String key, JsonNode value, String subject, CallSite site) {
        var at = key.equals(SdkContract.ADDITIONAL_FIELDS) ? FieldPath.ROOT : FieldPath.of(key);
        return EngineValues.settle(value, at, subject, site).applyValue(EngineValues::encode);
    }

    private void add(String key, Output<JsonElement> value) {
        ImportedFields.set(this, key, value);
        all.add(value);
    }
}
