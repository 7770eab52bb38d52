package io.kubessa.sdk;

import com.google.protobuf.Message;
import com.google.protobuf.Struct;
import com.google.protobuf.Value;
import io.kubessa.common.SdkContract;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import pulumirpc.Resource.RegisterResourceRequest;
import pulumirpc.Resource.ResourceInvokeRequest;
import tools.jackson.databind.JsonNode;

/**
 * Sits between Pulumi's SDK and the engine, for what that SDK cannot say or would lose. Calls that are not Kubessa's pass
 * as they are.
 */
record MonitorFilter(Object monitor) implements InvocationHandler {
    /** An argument of getResource that asks for the state as text, and the key of that in the reply. */
    static final String AS_TEXT = "kubessaStateAsText";

    /** Keys that Pulumi reserves in a resource's inputs. */
    private static final Set<String> RESERVED = Set.of("id", "urn", SdkContract.ADDITIONAL_FIELDS);

    private static final ThreadLocal<Struct> BEING_SENT = new ThreadLocal<>();

    /** For mocks, which Pulumi calls at once, but with no nulls, marks or keys that start with two underscores. */
    static Optional<JsonNode> inputsBeingSent() {
        return Optional.ofNullable(BEING_SENT.get()).map(EngineValues::decode);
    }

    @Override
    public Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
        if (arguments != null && arguments[arguments.length - 1] instanceof RegisterResourceRequest request) {
            var sent = arguments[0] instanceof KubeObject<?> ? withKeysAtTheTop(request) : request;
            return send(method, sent.getObject(), arguments[0], sent);
        }
        if (arguments != null && arguments[0] instanceof ResourceInvokeRequest request) {
            var reply = (CompletableFuture<?>) send(method, request.getArgs(), request);
            return request.getArgs().containsFields(AS_TEXT) ? reply.thenApply(MonitorFilter::withStateAsText) : reply;
        }
        return send(method, null, arguments);
    }

    private Object send(Method method, @Nullable Struct inputs, Object @Nullable ... arguments) throws Throwable {
        BEING_SENT.set(inputs);
        try {
            return method.invoke(monitor, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        } finally {
            BEING_SENT.remove();
        }
    }

    /** The engine applies {@code ignoreChanges} before the plugin could move these keys to where the paths expect them. */
    private static RegisterResourceRequest withKeysAtTheTop(RegisterResourceRequest request) {
        if (!request.getObject().containsFields(SdkContract.ADDITIONAL_FIELDS)) {
            return request;
        }
        var changed = request.toBuilder();
        var inputs = changed.getObjectBuilder().removeFields(SdkContract.ADDITIONAL_FIELDS);
        var dependencies = request.getPropertyDependenciesMap().get(SdkContract.ADDITIONAL_FIELDS);
        var rest = Struct.newBuilder();
        request.getObject()
                .getFieldsOrThrow(SdkContract.ADDITIONAL_FIELDS)
                .getStructValue()
                .getFieldsMap()
                .forEach((key, value) -> {
                    if (RESERVED.contains(key) || value.hasNullValue()) {
                        rest.putFields(key, value);
                    } else {
                        inputs.putFields(key, value);
                        Optional.ofNullable(dependencies).ifPresent(urns -> changed.putPropertyDependencies(key, urns));
                    }
                });
        if (rest.getFieldsCount() == 0) {
            return changed.removePropertyDependencies(SdkContract.ADDITIONAL_FIELDS)
                    .build();
        }
        inputs.putFields(
                SdkContract.ADDITIONAL_FIELDS,
                Value.newBuilder().setStructValue(rest).build());
        return changed.build();
    }

    /** Pulumi's SDK would drop the keys that start with two underscores at any depth, and merge all marks into one. */
    private static Object withStateAsText(Object reply) {
        var message = (Message) reply;
        var field = message.getDescriptorForType().findFieldByName("return");
        var state = ((Struct) message.getField(field)).getFieldsOrDefault("state", Value.getDefaultInstance());
        var object = state.getStructValue().toBuilder();
        state.getStructValue().getFieldsMap().keySet().stream()
                .filter(key -> key.startsWith("__"))
                .forEach(object::removeFields);
        var text = Value.newBuilder().setStringValue(JsonTrees.text(EngineValues.decode(object.build())));
        return message.toBuilder()
                .setField(
                        field,
                        Struct.newBuilder().putFields(AS_TEXT, text.build()).build())
                .build();
    }
}
