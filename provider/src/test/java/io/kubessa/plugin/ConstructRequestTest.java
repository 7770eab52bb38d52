package io.kubessa.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import com.google.protobuf.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import pulumirpc.Provider.ConstructRequest;
import pulumirpc.Resource.RegisterResourceRequest;

/** Fails when Pulumi's stubs gain a field that is neither forwarded nor known to be no option of the component. */
class ConstructRequestTest {
    /** What says where and how the component is registered. */
    private static final Set<String> READ_BY_THE_MONITOR = Set.of(
            "type",
            "name",
            "parent",
            "inputs",
            "inputDependencies",
            "dependencies",
            "dryRun",
            "parallel",
            "monitorEndpoint");

    /** What only a program's own code would ask its context for. */
    private static final Set<String> OF_NO_USE =
            Set.of("project", "stack", "organization", "config", "configSecretKeys", "accepts_output_values");

    private static final Map<String, String> RENAMED =
            Map.of("resource_hooks", "hooks", "stack_trace_handle", "parentStackTraceHandle");

    @Test
    void everyOptionReachesTheComponentsRegistration() {
        List<FieldDescriptor> options = ConstructRequest.getDescriptor().getFields().stream()
                .filter(field -> !READ_BY_THE_MONITOR.contains(field.getName()) && !OF_NO_USE.contains(field.getName()))
                .toList();
        ConstructRequest.Builder request = ConstructRequest.newBuilder();
        options.forEach(field -> fill(request, field));

        RegisterResourceRequest.Builder registration =
                ComponentOptions.forward(request.build(), RegisterResourceRequest.newBuilder());

        assertThat(options).hasSizeGreaterThan(10).allSatisfy(field -> {
            FieldDescriptor target = RegisterResourceRequest.getDescriptor()
                    .findFieldByName(RENAMED.getOrDefault(field.getName(), field.getName()));
            assertThat(target).as("Where %s goes", field.getName()).isNotNull();
            assertThat(registration.getField(target))
                    .as(field.getName())
                    .hasToString(request.getField(field).toString());
        });
    }

    @Test
    void anOptionThatIsNotGivenStaysUnsetSoThatItIsInherited() {
        assertThat(ComponentOptions.forward(ConstructRequest.getDefaultInstance(), RegisterResourceRequest.newBuilder())
                        .getAllFields()
                        .keySet())
                .extracting(FieldDescriptor::getName)
                .containsExactly("aliasSpecs");
    }

    private static void fill(Message.Builder message, FieldDescriptor field) {
        Object value = switch (field.getJavaType()) {
            case BOOLEAN -> true;
            case MESSAGE -> filled(message.newBuilderForField(field));
            default -> field.getName();
        };
        message.setField(field, field.isRepeated() ? List.of(value) : value);
    }

    private static Message filled(Message.Builder message) {
        if (message instanceof Value.Builder value) {
            return value.setStringValue("trigger").build();
        }
        message.getDescriptorForType().getFields().forEach(field -> fill(message, field));
        return message.build();
    }
}
