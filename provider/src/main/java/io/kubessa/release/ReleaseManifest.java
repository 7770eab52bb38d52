package io.kubessa.release;

import static java.util.stream.Collectors.toSet;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Secret;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.common.YamlText;
import io.kubessa.helm.ReleaseRecord;
import io.kubessa.kinds.HelmKinds;
import io.kubessa.kinds.SecretData;
import io.kubessa.kinds.TypeToken;
import io.kubessa.manifest.ChartAnalysis;
import io.kubessa.manifest.HelmOutput;
import io.kubessa.manifest.Manifest;
import io.kubessa.release.ReleasePlan.Hook;
import io.kubessa.run.ProviderContext;
import io.kubessa.state.InputNormalizer;
import io.kubessa.support.Digest;
import io.kubessa.support.Messages;
import io.kubessa.support.Metadata;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Turns the objects of a revision into inputs: each in its namespace, with Helm's label and annotations, and with its secrets marked. */
record ReleaseManifest(ProviderContext context, ReleaseInputs release, Messages messages) {

    List<Manifest> parse(ReleaseRecord record) {
        List<Manifest> manifests = HelmOutput.parse(record.manifest()).manifests(messages);
        manifests.forEach(manifest -> context.ledger().noteDefinition(manifest.object()));
        return manifests;
    }

    /** In the manifest's order. Of two with one name the last counts. */
    Map<ObjectRef.Identity, Obj> objects(List<Manifest> manifests, SecretPlaces places) {
        var objects = new LinkedHashMap<ObjectRef.Identity, Obj>();
        for (Manifest manifest : manifests) {
            Obj object = inNamespace(manifest.object());
            Obj inputs = asInputs(
                    ChartAnalysis.markSecrets(object, places.of(ObjectRef.of(object)), context.secrets()),
                    manifest.origin());
            inputs = FieldPath.LABELS.child("app.kubernetes.io/managed-by").set(inputs, Json.of("Helm"));
            objects.put(
                    ObjectRef.of(object).identity(),
                    HelmKinds.RELEASE_NAMESPACE.set(
                            HelmKinds.RELEASE_NAME.set(inputs, Json.of(release.name())), Json.of(release.namespace())));
        }
        objects.values().forEach(context.secrets()::learn);
        return objects;
    }

    /**
     * What may have been applied by these revisions, oldest first. Where they disagree nothing is known, so the next revision's
     * value there counts as the program's change and not as drift.
     */
    Map<ObjectRef.Identity, Obj> applied(List<ReleaseRecord> records, SecretPlaces places) {
        var applied = new LinkedHashMap<ObjectRef.Identity, Obj>();
        records.forEach(record -> objects(parse(record), places)
                .forEach((id, object) -> applied.merge(
                        id,
                        object,
                        (older, newer) -> agreed(older, newer).asObj().with("apiVersion", newer.get("apiVersion")))));
        return applied;
    }

    Obj asInputs(Obj object, String origin) {
        ObjectRef ref = ObjectRef.of(object);
        Obj inputs = InputNormalizer.normalize(object, new TypeToken(ref.apiVersion(), ref.kind()));
        Stream.of(FieldPath.LABELS, FieldPath.ANNOTATIONS)
                .filter(path -> path.in(inputs).isPresent() && !(path.in(inputs).unwrapped() instanceof Obj))
                .findFirst()
                .ifPresent(path -> {
                    throw new UserError(ref + " (from " + origin + "): its " + path
                            + " is not a map. Correct the template, or the value that fills it.");
                });
        return inputs;
    }

    Obj inNamespace(Obj object) {
        ObjectRef ref = ObjectRef.of(object);
        boolean namespaced = context.isNamespaced(ref).orElse(true);
        return Metadata.NAMESPACE.set(
                object,
                namespaced ? Json.of(ref.namespace().isEmpty() ? release.namespace() : ref.namespace()) : Json.ABSENT);
    }

    /** The hooks of an event, not yet checked. */
    List<ReleasePlan.Hook> hooks(ReleaseRecord record, String event) {
        return record.hooks(event).stream()
                .flatMap(hook -> YamlText.read(hook.text("manifest"), hook.text("path") + " (as rendered)").stream()
                        .map(document -> {
                            Obj object = named(
                                    document.value()
                                            .rewrite(value -> value.isNull() ? Json.ABSENT : value)
                                            .asObj(),
                                    hook.text("path"));
                            context.secrets().learn(SecretData.mark(object));
                            Set<String> policies = hook.get("delete_policies").items().stream()
                                    .map(Json::text)
                                    .collect(toSet());
                            return new ReleasePlan.Hook(
                                    event,
                                    inNamespace(object),
                                    policies.isEmpty() ? Set.of(Hook.BEFORE_CREATION) : policies,
                                    Optional.empty(),
                                    false);
                        }))
                .toList();
    }

    private static Obj named(Obj hook, String origin) {
        String prefix = hook.text("metadata", "generateName");
        if (Metadata.NAME.in(hook).text().isEmpty() && prefix.isEmpty()) {
            throw new UserError(origin + ": the hook has no metadata.name. Correct the template.");
        }
        return Metadata.NAME.in(hook).text().isEmpty()
                ? Metadata.NAME.set(hook, Json.of(prefix + Digest.random().substring(0, 5)))
                : hook;
    }

    static Json agreed(Json one, Json other) {
        if (!(one.unwrapped() instanceof Obj && other.unwrapped() instanceof Obj)) {
            return one.plain().equals(other.plain()) ? other : Json.ABSENT;
        }
        Obj both = Obj.EMPTY;
        for (String key : other.fields().keySet()) {
            both = both.with(key, agreed(one.get(key), other.get(key)));
        }
        return other instanceof Secret ? Json.secret(both) : both;
    }
}
