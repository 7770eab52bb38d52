package io.kubessa.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Arr;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Step;
import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import io.kubessa.common.YamlText;
import io.kubessa.helm.HelmValues;
import io.kubessa.support.Cancellation;
import io.kubessa.support.PulumiSignature;
import java.util.Map;

/** Reads the assets among a resource's inputs. */
public record Assets(Map<String, String> env, Cancellation cancellation) {
    private static final String ASSET = "c44067f5952c0a294b673a41bacd8c17";

    /** The values of these files in order, and then {@code values}, in which an asset stands for its text. */
    public Json values(Json files, Json values) {
        if (files.holdsUnknown() || values.isUnknown()) {
            return Json.UNKNOWN;
        }
        if (!isAbsentOr(Arr.class, files) || !isAbsentOr(Obj.class, values)) {
            throw new UserError("The input values must be a map, and valueYamlFiles a list of assets.");
        }
        Json merged = Obj.EMPTY;
        for (int i = 0; i < files.items().size(); i++) {
            Json asset = FieldPath.ROOT.child(new Step.Index(i)).in(files);
            String place = "valueYamlFiles[" + i + "]";
            String path = asset.isContainer() ? asset.text("path") : asset.text();
            String source = path.isEmpty() ? place : path;
            for (YamlText.Document document : YamlText.read(text(asset, place), source)) {
                if (!(document.value() instanceof Obj)) {
                    throw new UserError(
                            source + ":" + document.line() + ": values must be a map. Write each as \"key: value\".");
                }
                merged = HelmValues.merge(
                        merged, asset.holdsSecret() ? SecretLeaves.eachLeaf(document.value()) : document.value());
            }
        }
        Json inline = values.rewrite(
                value -> value instanceof Obj && value.get(PulumiSignature.KEY).isPresent()
                        ? Json.of(text(value, "values"))
                        : value);
        return HelmValues.merge(merged, inline.isNull() ? Json.ABSENT : inline);
    }

    /** An asset's text, or that of the file that a string names. "" if neither is given. */
    String text(Json given, String place) {
        if (given.unwrapped() instanceof Obj && given.text("uri").matches("(?i)https?://.*")) {
            return new Downloads(env, cancellation).text(given.text("uri"));
        }
        return YamlFile.decode(bytes(given, place), given.text("path").isEmpty() ? place : given.text("path"));
    }

    byte[] bytes(Json given, String place) {
        if (!given.isContainer()) {
            return given.text().isEmpty() ? new byte[0] : YamlFile.bytes(YamlFile.path(given.text()));
        }
        if (!given.text(PulumiSignature.KEY).equals(ASSET)) {
            throw new UserError(place
                    + " holds an archive, or something else that is no asset. Give a file asset or a string asset.");
        }
        if (given.text("uri").matches("(?i)https?://.*")) {
            return new Downloads(env, cancellation).bytes(given.text("uri"));
        }
        String path = given.text("path") + given.text("uri").replaceFirst("^file://", "");
        return path.isEmpty() ? given.text("text").getBytes(UTF_8) : YamlFile.bytes(YamlFile.path(path));
    }

    private static boolean isAbsentOr(Class<? extends Json> type, Json value) {
        return !value.isPresent() || value.isNull() || type.isInstance(value.unwrapped());
    }
}
