package io.kubessa.plugin;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.kubessa.cluster.Cluster;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds the code to docs/architecture.md. */
class ArchitectureTest {
    private static final List<List<String>> ROWS = List.of(
            List.of("plugin", "cli"),
            List.of("component"),
            List.of("resource"),
            List.of("plan", "await", "manifest"),
            List.of("cluster"),
            List.of("kubeconfig", "ssa", "kinds"),
            List.of("net", "process", "secrets", "settings"),
            List.of("support"),
            List.of("common"));

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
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
    void aPlanCannotWrite() {
        noClasses()
                .that()
                .resideInAnyPackage("io.kubessa.plan", "io.kubessa.await")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Cluster.class)
                .check(CLASSES);
    }

    @Test
    void textLeavesOnlyByTheDoor() {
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
    }
}
