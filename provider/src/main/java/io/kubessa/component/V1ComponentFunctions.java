package io.kubessa.component;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Secret;
import io.kubessa.common.Json.Str;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.manifest.ManifestReader;
import io.kubessa.run.ProviderContext;
import io.kubessa.support.Messages;
import io.kubessa.support.Metadata;
import java.util.List;
import java.util.stream.Stream;

/** The functions that the official SDKs call for {@code yaml.ConfigFile}, {@code yaml.ConfigGroup} and {@code kustomize.Directory}. */
record V1ComponentFunctions(ProviderContext context, Messages messages) {
    static final String DECODE = "kubernetes:yaml:decode";
    static final String DIRECTORY = "kubernetes:kustomize:directory";

    Obj directory(Obj arguments) {
        return result(
                Sources.reader(context, messages)
                        .legacyDirectory(required(arguments, "directory", DIRECTORY))
                        .stream());
    }

    /** The SDK names children after what comes back, so only the namespace that it asks for is filled in. */
    Obj decode(Obj arguments) {
        String namespace = arguments.text("defaultNamespace");
        List<Obj> objects = Sources.reader(context, messages).decode(required(arguments, "text", DECODE));
        objects.forEach(context.ledger()::noteDefinition);
        return result(objects.stream()
                .map(object -> {
                    ObjectRef ref = ObjectRef.of(object);
                    boolean fill = !namespace.isEmpty()
                            && ref.namespace().isEmpty()
                            && context.isNamespaced(ref).orElse(true);
                    return fill ? Metadata.NAMESPACE.set(object, Json.of(namespace)) : object;
                })
                .map(object -> arguments.get("text") instanceof Secret ? ManifestReader.allSecret(object) : object));
    }

    private static Obj result(Stream<Obj> objects) {
        return Obj.EMPTY.with("result", Json.array(objects));
    }

    private static String required(Obj arguments, String key, String token) {
        if (!(arguments.get(key).unwrapped() instanceof Str text)) {
            throw new UserError(token + " needs the argument " + key + ".");
        }
        return text.value();
    }
}
