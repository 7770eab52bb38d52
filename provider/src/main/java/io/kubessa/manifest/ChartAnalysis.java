package io.kubessa.manifest;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Step;
import io.kubessa.helm.Rendering;
import io.kubessa.secrets.SecretMarks;
import io.kubessa.secrets.SecretMask;
import io.kubessa.support.Cancellation;
import io.kubessa.support.Metadata;
import io.kubessa.support.Tasks;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the places of a rendering that are generated, or made from a secret value, by rendering again and comparing. */
public record ChartAnalysis<T>(
        T rendered,
        List<Manifest> manifests,
        List<Obj> repeated,
        List<List<FieldPath>> generated,
        List<List<FieldPath>> secret) {
    private static final Pattern RANDOM = Pattern.compile(
            "\\b(rand(Alpha|AlphaNum|Ascii|Bytes|Int|Numeric)|gen(CA|PrivateKey|SelfSignedCert|SignedCert)(WithKey)?|uuidv4|htpasswd|bcrypt|encryptAES|shuffle)\\b");
    private static final Pattern CLOCK = Pattern.compile("\\{\\{(?!-? */\\*)[^{}]{0,500}?\\bnow\\b");

    /** Each list has one entry for each of the manifests. A repeated object is empty if there was no need to render again. */
    public static <T> ChartAnalysis<T> of(
            Rendering rendering,
            Function<Rendering, T> render,
            Function<T, List<Manifest>> objectsOf,
            Cancellation cancellation) {
        String text = rendering.templateText();
        boolean readsTheClock = CLOCK.matcher(text).find();
        Supplier<List<Manifest>> again = () -> objectsOf.apply(render.apply(rendering));
        CompletableFuture<List<Manifest>> repeated =
                Tasks.start(() -> !readsTheClock && RANDOM.matcher(text).find() ? again.get() : List.of());
        CompletableFuture<List<List<Manifest>>> withStandIns =
                Tasks.start(new StandInRenders(rendering, render.andThen(objectsOf))::all);
        try {
            T rendered = render.apply(rendering);
            long nextSecond = (System.currentTimeMillis() / 1000 + 1) * 1000;
            List<Manifest> manifests = objectsOf.apply(rendered);
            if (readsTheClock) {
                cancellation.sleep(Duration.ofMillis(nextSecond - System.currentTimeMillis()));
            }
            List<Obj> second = counterparts(manifests, readsTheClock ? again.get() : Tasks.join(repeated));
            List<List<FieldPath>> generated = IntStream.range(0, manifests.size())
                    .mapToObj(i -> second.get(i).fields().isEmpty()
                            ? List.<FieldPath>of()
                            : leavesDiffering(FieldPath.ROOT, manifests.get(i).object(), second.get(i))
                                    .toList())
                    .toList();
            return new ChartAnalysis<>(
                    rendered, manifests, second, generated, madeFromSecrets(manifests, Tasks.join(withStandIns)));
        } finally {
            // Their files must be gone when this call ends.
            Tasks.awaitEnd(repeated, withStandIns);
        }
    }

    /** The object with a secret mark on whatever was made from a secret value, or repeats one. */
    public Obj marked(int index, SecretMask secrets) {
        return markSecrets(manifests.get(index).object(), secret.get(index), secrets);
    }

    /** What names the object stays readable, since it becomes part of a URN or an ID. */
    public static Obj markSecrets(Obj object, Collection<FieldPath> places, SecretMask secrets) {
        Obj marked = SecretMarks.onEchoes(object, secrets).asObj();
        for (FieldPath place : places) {
            marked = place.set(
                    marked,
                    place.in(object)
                            .plain()
                            .rewrite(value -> value.isContainer() || value.isNull() || !value.isPresent()
                                    ? value
                                    : Json.secret(value)));
        }
        for (FieldPath identity : Metadata.IDENTITY) {
            marked = identity.set(marked, identity.in(object).plain());
        }
        return marked;
    }

    private static List<List<FieldPath>> madeFromSecrets(List<Manifest> manifests, List<List<Manifest>> withStandIns) {
        List<List<Obj>> others = withStandIns.stream()
                .map(render -> counterparts(manifests, render))
                .toList();
        return IntStream.range(0, manifests.size())
                .mapToObj(i -> {
                    Obj object = manifests.get(i).object();
                    return others.stream()
                            .map(render -> render.get(i))
                            .flatMap(other -> other.fields().isEmpty()
                                    ? object.fields().keySet().stream().map(FieldPath::of)
                                    : leavesDiffering(FieldPath.ROOT, object, other))
                            .distinct()
                            .toList();
                })
                .toList();
    }

    /** Objects are paired by their template and their place among its objects, since a name may differ too. */
    private static List<Obj> counterparts(List<Manifest> first, List<Manifest> second) {
        Map<String, ArrayDeque<Manifest>> others =
                second.stream().collect(groupingBy(ChartAnalysis::pairing, toCollection(ArrayDeque::new)));
        var found = new ArrayList<Obj>();
        for (Manifest manifest : first) {
            Manifest other =
                    others.getOrDefault(pairing(manifest), new ArrayDeque<>()).poll();
            found.add(other == null ? Obj.EMPTY : other.object());
        }
        return found;
    }

    private static String pairing(Manifest manifest) {
        return manifest.origin() + " " + manifest.object().text("kind");
    }

    private static Stream<FieldPath> leavesDiffering(FieldPath path, Json one, Json other) {
        if (one.equals(other)) {
            return Stream.empty();
        }
        if (!one.isContainer()) {
            return one.isNull() ? Stream.empty() : Stream.of(path);
        }
        Stream<Step> steps = Stream.concat(
                one.fields().keySet().stream().map(Step.Field::new),
                IntStream.range(0, one.items().size()).mapToObj(Step.Index::new));
        return steps.flatMap(step -> leavesDiffering(path.child(step), step.in(one), step.in(other)));
    }
}
