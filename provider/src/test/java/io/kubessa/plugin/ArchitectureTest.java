package io.kubessa.plugin;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.kubessa.cluster.Cluster;
import io.kubessa.plan.Plan;
import io.kubessa.plan.Write;
import io.kubessa.support.Bundled;
import io.kubessa.support.Messages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the code to the rows and the five rules of docs/architecture.md. */
class ArchitectureTest {
    private static final List<List<String>> ROWS = List.of(
            List.of("plugin", "cli"),
            List.of("release"),
            List.of("resource", "component"),
            List.of("apply", "report"),
            List.of("planner", "await", "manifest"),
            List.of("state", "run"),
            List.of("helm"),
            List.of("plan", "cluster"),
            List.of("ssa", "kinds", "kubeconfig"),
            List.of("net", "process", "secrets", "settings"),
            List.of("support"),
            List.of("common"));

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("io.kubessa");

    @Test
    void aPackageImportsOnlyFromRowsBelowItsOwn() {
        var notBelow = new ArrayList<String>();
        for (List<String> row : ROWS) {
            notBelow.addAll(row);
            for (String name : row) {
                noClasses()
                        .that()
                        .resideInAPackage("io.kubessa." + name)
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(notBelow.stream()
                                .filter(other -> !other.equals(name))
                                .map(other -> "io.kubessa." + other)
                                .toArray(String[]::new))
                        .check(CLASSES);
            }
        }
        assertThat(CLASSES)
                .allMatch(type -> notBelow.contains(type.getPackageName().replace("io.kubessa.", "")));
    }

    @Test
    void onlyThePluginPackageKnowsTheWire() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.kubessa.plugin")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.grpc..", "com.google.protobuf..", "pulumirpc..")
                .check(CLASSES);
    }

    @Test
    void onePolicyDecidesEveryReplacement() {
        assertThat(makersOf(Plan.Replace.class)).containsOnly("ReplacementPolicy");
    }

    @Test
    void plansAreMadeWithoutWordsAndWordedWithoutDeciding() {
        noClasses()
                .that()
                .resideInAnyPackage("io.kubessa.plan", "io.kubessa.planner")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Messages.class)
                .check(CLASSES);
        noClasses()
                .that()
                .resideInAPackage("io.kubessa.report")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.kubessa.planner", "io.kubessa.cluster", "io.kubessa.run", "io.kubessa.settings")
                .check(CLASSES);
    }

    @Test
    void nothingThatServesAPreviewCanReachAWrite() {
        noClasses()
                .that(resideInAPackage("io.kubessa.component")
                        .or(resideInAPackage("io.kubessa.planner"))
                        .or(resideInAPackage("io.kubessa.await")))
                .or()
                .haveNameMatching(
                        ".*\\.(resource\\.(Previewer|Checker|Reader|ProviderConfig(Diff)?)|release\\.Release(Previewer|Planner|Checker|Reader))")
                .should()
                .transitivelyDependOnClassesThat(belongToAnyOf(Cluster.class))
                .check(CLASSES);
    }

    @Test
    void onlyTheApplyPackageWritesAndOnlyWhatAPlanHolds() {
        Stream<JavaCodeUnit> writes = CLASSES.get(Cluster.class).getCodeUnits().stream()
                .filter(method -> method.getName().matches("apply|patch|delete"));

        assertThat(writes.flatMap(method -> method.getAccessesToSelf().stream())
                        .map(call -> call.getOriginOwner().getPackageName()))
                .containsOnly("io.kubessa.apply");
        assertThat(CLASSES.get(Write.class).getConstructorCallsToSelf())
                .extracting(call -> call.getOriginOwner().getPackageName())
                .containsOnly("io.kubessa.plan", "io.kubessa.planner");
    }

    @Test
    void onlyTheKindsPackageNamesAKind() throws IOException {
        String kinds = Bundled.text("kinds.tsv")
                .lines()
                .map(line -> line.split("\t")[0])
                .collect(joining("|"));
        Pattern literal = Pattern.compile("\"(" + kinds + ")(\\.[a-z0-9.]+)?\"");
        try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (!file.getParent().endsWith("kinds")) {
                    assertThat(literal.matcher(Files.readString(file)).results().map(found -> found.group()))
                            .as(file.toString())
                            .isEmpty();
                }
            }
        }
    }

    @Test
    void textLeavesThePluginOnlyThroughTheEngineLog() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.kubessa.cli")
                .and()
                .doNotBelongToAnyOf(PluginMain.class)
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .check(CLASSES);
        noClasses()
                .that()
                .doNotBelongToAnyOf(EngineLog.class)
                .should()
                .dependOnClassesThat()
                .haveNameMatching("pulumirpc\\.EngineGrpc.*")
                .check(CLASSES);
    }

    private static Stream<String> makersOf(Class<?> type) {
        return CLASSES.get(type).getConstructorCallsToSelf().stream()
                .map(call -> call.getOriginOwner())
                .map(JavaClass::getSimpleName);
    }
}
