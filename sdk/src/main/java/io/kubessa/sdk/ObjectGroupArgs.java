package io.kubessa.sdk;

import com.pulumi.core.Output;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PodSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The arguments that {@link Directory}, {@link Chart}, {@link ConfigGroup} and {@link ConfigFile} share. */
public abstract class ObjectGroupArgs {
    final Map<String, Output<?>> inputs;
    final List<Manifest<?>> objects;
    final List<Transformation> transformations;

    ObjectGroupArgs(Builder<?> builder) {
        this.inputs = Map.copyOf(builder.inputs);
        this.objects = List.copyOf(builder.objects);
        this.transformations = List.copyOf(builder.transformations);
    }

    /**
     * Sets the shared arguments.
     *
     * @param <B> the subclass, so that calls can be chained
     */
    public abstract static class Builder<B extends Builder<B>> {
        final Map<String, Output<?>> inputs = new HashMap<>();
        final List<Manifest<?>> objects = new ArrayList<>();
        final List<Transformation> transformations = new ArrayList<>();

        Builder() {
            DeploymentFixes.apply();
        }

        abstract B self();

        /** Starts the children's resource names, in place of the component's name. It is not part of an object's name. */
        public final B resourcePrefix(String prefix) {
            inputs.put("resourcePrefix", Output.of(prefix));
            return self();
        }

        /** Does not wait for any child to become ready. */
        public final B skipAwait(boolean skip) {
            inputs.put("skipAwait", Output.of(skip));
            return self();
        }

        /** Takes over the objects that already exist, instead of failing. The stack then owns them, and will delete them. */
        public final B adopt(boolean adopt) {
            inputs.put("adopt", Output.of(adopt));
            return self();
        }

        /**
         * Adds a transformation of every object. Transformations run in the order they were added, before namespaces
         * are defaulted and before the children are named.
         */
        public final B transform(Consumer<RenderedObject> transformation) {
            return add(Transformation.ofAll(transformation));
        }

        /**
         * Adds a transformation of the objects with the {@code apiVersion} and {@code kind} of a class. It changes its
         * argument in place. Only what it changed is carried over, so whatever the class cannot express is kept.
         */
        public final <T extends HasMetadata> B transform(Class<T> type, Consumer<T> transformation) {
            return transform(type, (typed, unused) -> transformation.accept(typed));
        }

        /**
         * As {@link #transform(Class, Consumer)}, with a second argument to set Outputs and options on, or to drop. Edits
         * made through it take effect after those made to the first.
         */
        public final <T extends HasMetadata> B transform(Class<T> type, BiConsumer<T, RenderedObject> transformation) {
            return add(Transformation.ofKind(Kind.of(type), type, transformation));
        }

        /**
         * Adds a transformation of one object, given as {@code name}, or as {@code namespace/name} if its manifest names
         * the namespace. If the component has no such object, or several, the program fails with the nearest names.
         */
        public final <T extends HasMetadata> B transform(Class<T> type, String name, Consumer<T> transformation) {
            return transform(type, name, (typed, unused) -> transformation.accept(typed));
        }

        /** As {@link #transform(Class, String, Consumer)}, with a second argument for Outputs and options. */
        public final <T extends HasMetadata> B transform(
                Class<T> type, String name, BiConsumer<T, RenderedObject> transformation) {
            return add(
                    Transformation.ofKind(Kind.of(type), type, transformation).onlyFor(Kind.of(type), name));
        }

        /** Adds a transformation of the objects of a kind that has no class. */
        public final B transform(String apiVersion, String kind, Consumer<RenderedObject> transformation) {
            var wanted = new Kind(apiVersion, kind);
            return transform(object -> {
                if (Kind.of(object.tree).equals(wanted)) {
                    transformation.accept(object);
                }
            });
        }

        /** As {@link #transform(Class, String, Consumer)}, for a kind that has no class. */
        public final B transform(String apiVersion, String kind, String name, Consumer<RenderedObject> transformation) {
            return add(Transformation.ofAll(transformation).onlyFor(new Kind(apiVersion, kind), name));
        }

        /**
         * Adds a transformation of every pod spec: that of a Pod, of each built-in workload, and of each pod template
         * inside a custom resource, which is a {@code spec} whose {@code containers} all have an image.
         */
        public final B transformPodSpecs(Consumer<PodSpec> transformation) {
            return transformPodSpecs((spec, unused) -> transformation.accept(spec));
        }

        /** As {@link #transformPodSpecs(Consumer)}, with the object that holds the pod spec. */
        public final B transformPodSpecs(BiConsumer<PodSpec, RenderedObject> transformation) {
            return add(Transformation.ofPodSpecs(transformation));
        }

        private B add(Transformation transformation) {
            transformations.add(transformation);
            return self();
        }
    }
}
