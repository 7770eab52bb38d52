package io.kubessa.sdk;

import com.pulumi.test.Mocks;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kubessa.common.SdkContract;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Stands in for the plugin and the cluster in a unit test: pass it to {@code PulumiTest.withMocks}. It supplies each
 * component's objects, lets the program's transformations run on them, and records what would be deployed.
 *
 * <p>It reads no files, runs no Kustomize and validates nothing. Objects that name no namespace get the component's, else
 * {@code default}; kinds that are not built in count as namespaced.
 */
public final class KubessaMocks implements Mocks {
    private static final List<String> COMPONENTS =
            List.of(SdkContract.DIRECTORY, SdkContract.CONFIG_GROUP, SdkContract.CONFIG_FILE);

    private final MockSources sources = new MockSources();
    private final MockCluster cluster = new MockCluster();
    private final Mocks others;

    /** Resources of other packages get their inputs back as their outputs. */
    public KubessaMocks() {
        this(args -> CompletableFuture.completedFuture(ResourceResult.of(Optional.of(args.name + "-id"), args.inputs)));
    }

    /** Resources and functions of other packages go to the given mocks. */
    public KubessaMocks(Mocks others) {
        this.others = others;
    }

    /** Supplies the objects of a directory, file, glob or URL, which must be spelt as the program spells it. */
    public KubessaMocks source(String path, String yaml) {
        sources.add(path, JsonTrees.readYaml(yaml));
        return this;
    }

    /** Supplies an object for {@link KubeResource#get} to read. */
    public KubessaMocks existing(HasMetadata object) {
        cluster.addExisting(Manifest.of(object).tree);
        return this;
    }

    /** Plays the server's part for one kind: the lambda fills in what the program reads from the live object. */
    public <T extends HasMetadata> KubessaMocks onDeploy(Class<T> type, Consumer<T> server) {
        cluster.onDeploy(type, server);
        return this;
    }

    /** The objects and patches of one kind that the program deployed, ordered by namespace and name. */
    public <T extends HasMetadata> List<T> deployed(Class<T> type) {
        return cluster.deployed(type);
    }

    @Override
    public CompletableFuture<ResourceResult> newResourceAsync(ResourceArgs args) {
        if (args.type.equals("pulumi:providers:" + SdkContract.PACKAGE)) {
            return CompletableFuture.completedFuture(ResourceResult.of(Optional.of(args.name), args.inputs));
        }
        if (!args.type.startsWith(SdkContract.PACKAGE + ":")) {
            return others.newResourceAsync(args);
        }
        var inputs = JsonTrees.fromEngine(args.inputs, args.name);
        if (COMPONENTS.contains(args.type)) {
            var children = sources.objectsOf(inputs).stream()
                    .map(object -> cluster.deployChild(args.name, object, JsonTrees.string(inputs.path("namespace"))))
                    .toList();
            return CompletableFuture.completedFuture(ResourceResult.of(Optional.empty(), Map.of("children", children)));
        }
        boolean isRead = args.id != null && !args.id.isEmpty() && !inputs.has("metadata");
        return CompletableFuture.completedFuture(
                isRead ? cluster.read(Kind.of(inputs), args.id) : cluster.deploy(args.name, inputs));
    }

    @Override
    public CompletableFuture<Map<String, Object>> callAsync(CallArgs args) {
        return switch (args.token) {
            case SdkContract.INFO -> CompletableFuture.completedFuture(Map.of());
            case SdkContract.RENDER ->
                CompletableFuture.completedFuture(
                        Map.of("objects", sources.render(JsonTrees.tree(args.args, args.token))));
            default -> others.callAsync(args);
        };
    }
}
