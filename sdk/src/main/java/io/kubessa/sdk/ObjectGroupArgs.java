package io.kubessa.sdk;

import com.pulumi.core.Output;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The arguments that {@link Directory}, {@link ConfigGroup} and {@link ConfigFile} share. */
public abstract class ObjectGroupArgs {
    final Map<String, Output<?>> inputs;
    final List<Manifest<?>> objects;
    final List<Consumer<RenderedObject>> transformations;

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
        final List<Consumer<RenderedObject>> transformations = new ArrayList<>();

        Builder() {}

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
            transformations.add(transformation);
            return self();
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
            return transform(RenderedObject.typed(type, transformation));
        }
    }
}
