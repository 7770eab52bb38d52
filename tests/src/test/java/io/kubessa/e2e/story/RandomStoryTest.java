package io.kubessa.e2e.story;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.e2e.fixture.ApiProxy;
import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.ControlPlane;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Webhook;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * Random edits, moves and renames in a program, beside rival managers and a mutating webhook, with every shortcut on.
 * Some runs are targeted, killed or raced. {@link Stack#up} holds each round to its preview. KUBESSA_STORY_STEPS and
 * KUBESSA_STORY_SEED make it long and different.
 */
class RandomStoryTest {
    private static final int STEPS = Integer.parseInt(System.getenv().getOrDefault("KUBESSA_STORY_STEPS", "200"));
    private static final long SEED = Long.parseLong(System.getenv().getOrDefault("KUBESSA_STORY_SEED", "1"));
    /** Each takes one step in each round, and each round costs five commands. */
    private static final int OBJECTS = Integer.parseInt(System.getenv().getOrDefault("KUBESSA_STORY_OBJECTS", "40"));

    private final Random random = new Random(SEED);
    private final Map<String, Integer> tally = new TreeMap<>();

    // No controllers: they would be outside writers whom the story does not know.
    @AutoClose
    private final Stack stack = new Stack(ControlPlane.second());

    private final String secret = stack.secret("secret-of-the-story");
    private final List<Subject> subjects = IntStream.range(0, OBJECTS)
            .mapToObj(i -> new Subject(stack, random, i, secret))
            .toList();

    @Test
    void everyRunDoesWhatItsPreviewShowed() {
        try (var webhook = new Webhook(stack, RandomStoryTest::mutation)) {
            Stream.of("first", "second").forEach(name -> stack.declare(name, "pulumi:providers:kubernetes", "{}"));
            writeProgram();
            stack.given();
            for (int round = 0; round * OBJECTS < STEPS; round++) {
                subjects.forEach(Subject::step);
                writeProgram();
                switch (round % 5) {
                    case 1 -> runInPart();
                    case 2 -> runUntilKilled();
                    case 3 -> runWhileRivalsWrite();
                    default -> tally.merge("undisturbed", 1, Integer::sum);
                }
                deploy();
                subjects.forEach(Subject::verify);
            }
        }
        System.out.println(STEPS + " steps with seed " + SEED + ": " + tally);
        assertThat(tally).containsKeys("create", "update", "replace", "delete", "killed");
    }

    /** A label that nobody owns on each new object, and one that is always there on pods. */
    private static String mutation(Json object) {
        var patch = new ArrayList<String>();
        if (object.text("metadata", "creationTimestamp").isEmpty()) {
            patch.add(
                    object.get("metadata", "labels").isContainer()
                            ? "{op: add, path: /metadata/labels/born, value: here}"
                            : "{op: add, path: /metadata/labels, value: {born: here}}");
        }
        if (object.text("kind").equals("Deployment")) {
            patch.add("{op: add, path: /spec/template/metadata/labels/mesh, value: joined}");
        }
        return patch.toString();
    }

    private void writeProgram() {
        subjects.stream().filter(subject -> subject.component().isEmpty()).forEach(Subject::declareOnItsOwn);
        for (String name : Subject.COMPONENTS) {
            stack.group(name)
                    .set(
                            "objs",
                            Json.array(subjects.stream()
                                    .filter(subject -> subject.component().equals(name))
                                    .map(Subject::object)))
                    .option("provider", name.equals("left") ? "'${first}'" : "'${second}'");
        }
    }

    /** A takeover leaves what others changed to the run after it. */
    private void deploy() {
        Run preview = stack.upAsPreviewed();
        preview.changes().forEach(change -> tally.merge(change.split(" ")[0], 1, Integer::sum));
        if (preview.output().contains("does not tell a new resource its ignoreChanges")) {
            stack.up();
        } else {
            Run after = stack.preview();
            assertThat(after.changes()).as(after::output).isEmpty();
        }
    }

    /** It may refuse to delete an object whose new resource it leaves out. */
    private void runInPart() {
        Stream<String> flags = random.nextBoolean()
                ? Stream.of("--exclude=**::" + Subject.COMPONENTS.get(random.nextInt(2)) + ":*")
                : subjects.stream()
                        .filter(subject -> subject.component().isEmpty() && random.nextBoolean())
                        .map(subject -> "--target=**::" + subject.resourceName());
        Run run = stack.upWithoutPreview(flags.toArray(String[]::new));
        if (!run.output().contains("declares it too, and has not taken it over yet")) {
            run.succeeded();
        }
        tally.merge("in part", 1, Integer::sum);
    }

    private void runUntilKilled() {
        var writesLeft = new AtomicInteger(1 + random.nextInt(OBJECTS / 3));
        var up = new CompletableFuture<Command.Running>();
        stack.proxy()
                .misbehave(request -> request.isWrite() && writesLeft.decrementAndGet() == 0
                        ? new ApiProxy.Drop(true, () -> up.join().killPlugins())
                        : new ApiProxy.Pass());
        up.complete(stack.start("up", "--yes", "--skip-preview"));
        tally.merge(
                stack.finish(up.join()).command().exitCode() == 0 ? "too short to kill" : "killed", 1, Integer::sum);
        stack.proxy().behave();
    }

    /** No preview can foresee this, but nothing may be lost, and the next run must see all that is left. */
    private void runWhileRivalsWrite() {
        var interference = new Random(random.nextLong());
        stack.proxy().misbehave(request -> {
            subjects.stream()
                    .filter(subject -> request.path().equals(subject.url()) && interference.nextInt(4) == 0)
                    .forEach(Subject::scribble);
            return new ApiProxy.Pass();
        });
        stack.given();
        stack.proxy().behave();
    }
}
