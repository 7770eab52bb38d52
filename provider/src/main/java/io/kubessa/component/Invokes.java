package io.kubessa.component;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Secret;
import io.kubessa.common.Json.Str;
import io.kubessa.common.JsonText;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.SdkContract;
import io.kubessa.common.UserError;
import io.kubessa.kinds.TypeToken;
import io.kubessa.manifest.ManifestReader;
import io.kubessa.run.ProviderContext;
import io.kubessa.support.Bundled;
import io.kubessa.support.Messages;
import java.util.List;
import java.util.stream.Stream;

/** The functions behind the official v1 components, and the two that our SDK calls. */
public record Invokes(ProviderContext context) {
    public Obj invoke(String token, Obj arguments, Messages messages) {
        TypeToken.refuseHelm(token);
        return switch (token) {
            case "kubernetes:yaml:decode" -> result(decode(arguments, messages));
            case "kubernetes:kustomize:directory" ->
                result(
                        Sources.reader(context, messages)
                                .legacyDirectory(required(arguments, "directory", token))
                                .stream());
            case SdkContract.INFO -> Obj.EMPTY.with("version", Bundled.version());
            case SdkContract.RENDER -> render(arguments, messages);
            default -> throw new UserError("Kubessa has no function " + token + ".");
        };
    }

    /** The SDK names children after what comes back, so only the namespace that it asks for is filled in. */
    private Stream<Obj> decode(Obj arguments, Messages messages) {
        String namespace = arguments.text("defaultNamespace");
        List<Obj> objects =
                Sources.reader(context, messages).decode(required(arguments, "text", "kubernetes:yaml:decode"));
        objects.forEach(context.ledger()::noteDefinition);
        return objects.stream()
                .map(object -> {
                    ObjectRef ref = ObjectRef.of(object);
                    boolean fill = !namespace.isEmpty()
                            && ref.namespace().isEmpty()
                            && context.isNamespaced(ref).orElse(true);
                    return fill ? FieldPath.of("metadata", "namespace").set(object, Json.of(namespace)) : object;
                })
                .map(object -> arguments.get("text") instanceof Secret ? ManifestReader.allSecret(object) : object);
    }

    /** As text, since the Java SDK drops nulls from maps and cannot read deep ones. */
    private Obj render(Obj arguments, Messages messages) {
        Stream<Obj> objects = new Sources(context, messages)
                .read(arguments).stream().map(Sources.Item::manifest).map(manifest -> {
                    Json text = Json.of(JsonText.print(manifest.object()));
                    return Obj.EMPTY
                            .with("json", arguments.get("yaml") instanceof Secret ? Json.secret(text) : text)
                            .with("origin", manifest.origin());
                });
        return Obj.EMPTY.with("objects", Json.array(objects));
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
