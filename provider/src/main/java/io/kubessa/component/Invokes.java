package io.kubessa.component;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Secret;
import io.kubessa.common.JsonText;
import io.kubessa.common.SdkContract;
import io.kubessa.common.UserError;
import io.kubessa.run.ProviderContext;
import io.kubessa.support.Bundled;
import io.kubessa.support.Messages;
import java.util.stream.Stream;

/** The provider's functions: those that the official SDKs call, and the two of our own SDK. */
public record Invokes(ProviderContext context) {
    public Obj invoke(String token, Obj arguments, Messages messages) {

        return switch (token) {
            case V1ComponentFunctions.DECODE -> new V1ComponentFunctions(context, messages).decode(arguments);
            case V1ComponentFunctions.DIRECTORY -> new V1ComponentFunctions(context, messages).directory(arguments);
            case HelmTemplateFunction.TOKEN -> new HelmTemplateFunction(context, messages).template(arguments);
            case SdkContract.INFO -> Obj.EMPTY.with("version", Bundled.version());
            case SdkContract.RENDER -> render(arguments, messages);
            default -> throw new UserError("Kubessa has no function " + token + ".");
        };
    }

    /** As text, since the Java SDK drops nulls from maps and cannot read deep ones. */
    private Obj render(Obj arguments, Messages messages) {
        Stream<Obj> objects = new Sources(context, messages)
                .read(arguments).stream().map(Sources.Item::manifest).map(manifest -> {
                    Json text = Json.of(JsonText.print(manifest.object()));
                    return Obj.EMPTY
                            .with(
                                    "json",
                                    arguments.get("yaml") instanceof Secret
                                                    || (arguments.get("chart").isPresent()
                                                            && manifest.object().holdsSecret())
                                            ? Json.secret(text)
                                            : text)
                            .with("origin", manifest.origin())
                            .with(
                                    "secrets",
                                    arguments.get("chart").isPresent() ? secretPaths(manifest.object()) : Json.ABSENT);
                });
        return Obj.EMPTY.with("objects", Json.array(objects));
    }

    /** The SDK cannot read marks in a reply. */
    private static Json secretPaths(Obj object) {
        return Json.array(
                FieldPath.allWhere(object, Secret.class::isInstance).stream().map(SdkContract::writePath));
    }
}
