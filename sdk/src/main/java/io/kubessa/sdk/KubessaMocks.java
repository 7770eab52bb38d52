package io.kubessa.sdk;

import com.pulumi.resources.ResourceArgs;
import com.pulumi.test.Mocks;
import com.pulumi.test.Mocks.ResourceResult;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kubessa.common.SdkContract;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Stands in for the plugin and the cluster in a unit test: run a program on a {@link #stack}, or pass it to
 * {@code PulumiTest.withMocks}. It supplies each component's objects, lets the program's transformations run on them,
 * and records what would be deployed.
 *
 * <p>A Release deploys objects only if its chart was supplied or is rendered.
 *
 * <p>It validates nothing. Objects that name no namespace get the component's, else {@code default}; kinds that fabric8
 * has no class for count as namespaced.
 */
public final class KubessaMocks implements Mocks {
    private static final List<String> COMPONENTS =
            List.of(SdkContract.DIRECTORY, SdkContract.CONFIG_GROUP, SdkContract.CONFIG_FILE, SdkContract.CHART);

    private final MockSources sources = new MockSources();
    private final MockCluster cluster = new MockCluster();
    private final Map<String, JsonNode> helmValues = new ConcurrentSkipListMap<>();
    private final Mocks others;

    /** Resources of other packages get their inputs back as their outputs. */
    public KubessaMocks() {
        this(args -> CompletableFuture.completedFuture(ResourceResult.of(Optional.of(args.name + "-id"), args.inputs)));
    }

    /** Resources and functions of other packages go to the given mocks. */
    public KubessaMocks(Mocks others) {
        this.others = others;
        CommonPool.widen();
    }

    /** Supplies the objects of a directory, file, glob, URL or chart, which must be spelt as the program spells it. */
    public KubessaMocks source(String path, String yaml) {
        sources.add(path, JsonTrees.readYaml(yaml));
        return this;
    }

    /**
     * Renders each source that was not supplied as the plugin would, with the command {@code kubessa} from the
     * {@code PATH}. That needs no cluster. Paths are relative to the working directory.
     */
    public KubessaMocks renderSources() {
        sources.renderWith(new RenderCommand("kubessa"));
        return this;
    }

    /** As {@link #renderSources()}, with the path of the command. */
    public KubessaMocks renderSources(Path kubessa) {
        sources.renderWith(new RenderCommand(kubessa.toAbsolutePath().toString()));
        return this;
    }

    /** Supplies an object for {@link KubeResource#get} to read. */
    public KubessaMocks existing(HasMetadata object) {
        cluster.addExisting(Manifest.of(object).tree);
        return this;
    }

    /** Plays the server's part for one kind: the lambda fills in what the program reads from the live object. */
    public <T extends HasMetadata> KubessaMocks onDeploy(Class<T> type, Consumer<T> server) {
        cluster.onDeploy(Kind.of(type), type, server);
        return this;
    }

    /** As {@link #onDeploy(Class, Consumer)}, for a kind that has no class. */
    public KubessaMocks onDeploy(String apiVersion, String kind, Consumer<GenericKubernetesResource> server) {
        cluster.onDeploy(new Kind(apiVersion, kind), GenericKubernetesResource.class, server);
        return this;
    }

    /** A stack to run a program on, with the configuration that the project's files give it. */
    public MockStack stack(String name) {
        return new MockStack(this, name);
    }

    /** All objects and patches that the program deployed, ordered by namespace, name and kind. */
    public List<GenericKubernetesResource> deployed() {
        return cluster.deployed(kind -> true, GenericKubernetesResource.class);
    }

    /** The objects and patches of one kind that the program deployed, ordered by namespace and name. */
    public <T extends HasMetadata> List<T> deployed(Class<T> type) {
        return cluster.deployed(Kind.of(type)::equals, type);
    }

    /** As {@link #deployed(Class)}, for a kind that has no class. */
    public List<GenericKubernetesResource> deployed(String apiVersion, String kind) {
        return cluster.deployed(new Kind(apiVersion, kind)::equals, GenericKubernetesResource.class);
    }

    /**
     * The values that the program gave the Chart or Release with this resource name, merged with those of its local files,
     * and without the chart's defaults.
     */
    public Map<String, @Nullable Object> values(String resourceName) {
        var given = helmValues.get(resourceName);
        if (given == null) {
            throw new ProgramError("The program has no Chart or Release \"%s\", only %s."
                    .formatted(resourceName, helmValues.keySet()));
        }
        var values = new LinkedHashMap<String, @Nullable Object>();
        given.properties().forEach(value -> values.put(value.getKey(), JsonTrees.toJava(value.getValue())));
        return values;
    }

    @Override
    public CompletableFuture<ResourceResult> newResourceAsync(ResourceArgs args) {
        if (args.type.equals("pulumi:providers:" + SdkContract.PACKAGE)) {
            return CompletableFuture.completedFuture(ResourceResult.of(Optional.of(args.name), args.inputs));
        }
        if (!args.type.startsWith(SdkContract.PACKAGE + ":")) {
            return others.newResourceAsync(args);
        }
        if (COMPONENTS.contains(args.type) && hasUnknownSource(args.type)) {
            return CompletableFuture.completedFuture(ResourceResult.of(Optional.empty(), Map.of()));
        }
        return CompletableFuture.completedFuture(register(args, inputs(args.inputs, args.name)));
    }

    @Override
    public CompletableFuture<Map<String, Object>> callAsync(CallArgs args) {
        return switch (args.token) {
            case SdkContract.INFO -> CompletableFuture.completedFuture(Map.of());
            case SdkContract.RENDER ->
                CompletableFuture.completedFuture(Map.of("objects", sources.render(inputs(args.args, args.token))));
            default -> others.callAsync(args);
        };
    }

    private ResourceResult register(ResourceArgs args, JsonNode inputs) {
        if (args.type.equals(SdkContract.CHART) || args.type.equals(SdkContract.RELEASE)) {
            ((ObjectNode) inputs).putIfAbsent("name", JsonTrees.NODES.stringNode(args.name));
            helmValues.put(args.name, MockCharts.values(inputs));
        }
        if (args.type.equals(SdkContract.RELEASE)) {
            var objects = sources.canFind(JsonTrees.string(inputs.path("chart")))
                    ? sources.objectsOf(inputs)
                    : List.<JsonNode>of();
            var outputs = MockCharts.release(inputs, objects);
            objects.forEach(object -> cluster.deployChild(args.name, object, MockCharts.namespace(inputs)));
            return ResourceResult.of(
                    Optional.of(MockCharts.namespace(inputs) + "/" + JsonTrees.string(inputs.path("name"))),
                    EngineValues.encode(outputs));
        }
        if (COMPONENTS.contains(args.type)) {
            var children = sources.objectsOf(inputs).stream()
                    .map(object -> cluster.deployChild(args.name, object, JsonTrees.string(inputs.path("namespace"))))
                    .toList();
            return ResourceResult.of(Optional.empty(), Map.of("children", children));
        }
        boolean isRead = args.id != null && !args.id.isEmpty() && !inputs.has("metadata");
        return isRead ? cluster.read(Kind.of(inputs), args.id) : cluster.deploy(args.name, inputs);
    }

    /** Without the unknown input, the component would seem to have other objects than it has. */
    private static boolean hasUnknownSource(String type) {
        return MonitorFilter.inputsBeingSent()
                .filter(sent -> sent.has("rendered")
                        ? EngineValues.isUnknown(sent.get("rendered"))
                        : type.equals(SdkContract.CHART) && EngineValues.holdsUnknown(sent))
                .isPresent();
    }

    /** With the nulls and keys that Pulumi keeps from mocks. An input that holds an unknown is left out, as Pulumi does. */
    private static JsonNode inputs(Map<String, Object> given, String subject) {
        return MonitorFilter.inputsBeingSent()
                .<JsonNode>map(sent -> ((ObjectNode) EngineValues.plain(sent)).removeIf(EngineValues::holdsUnknown))
                .orElseGet(() -> Models.tree(given, subject));
    }
}
