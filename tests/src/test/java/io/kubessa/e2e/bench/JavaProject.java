package io.kubessa.e2e.bench;

import io.kubessa.e2e.fixture.Project;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.sdk.BuiltExample;

/** One Deployment in a Maven project, written with either SDK. All else is that of examples/web-app. */
final class JavaProject {
    private static final String OURS = """
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.kubessa.sdk.KubeResource;

public class WebApp {
    public static void main(String[] arguments) {
        com.pulumi.Pulumi.run(ctx -> new KubeResource<>("web", new DeploymentBuilder()
                .withNewMetadata().addToAnnotations("pulumi.com/skipAwait", "true").endMetadata()
                .withNewSpec().withNewSelector().addToMatchLabels("app", "web").endSelector()
                .withNewTemplate().withNewMetadata().addToLabels("app", "web").endMetadata()
                .withNewSpec().addNewContainer().withName("app").withImage("shop:1").endContainer().endSpec()
                .endTemplate().endSpec().build()));
    }
}""";

    private static final String THEIRS = """
import com.pulumi.kubernetes.apps.v1.Deployment;
import com.pulumi.kubernetes.apps.v1.DeploymentArgs;
import com.pulumi.kubernetes.apps.v1.inputs.*;
import com.pulumi.kubernetes.core.v1.inputs.*;
import com.pulumi.kubernetes.meta.v1.inputs.*;
import java.util.Map;

public class WebApp {
    public static void main(String[] arguments) {
        com.pulumi.Pulumi.run(ctx -> new Deployment("web", DeploymentArgs.builder()
                .metadata(ObjectMetaArgs.builder().annotations(Map.of("pulumi.com/skipAwait", "true")).build())
                .spec(DeploymentSpecArgs.builder()
                        .selector(LabelSelectorArgs.builder().matchLabels(Map.of("app", "web")).build())
                        .template(PodTemplateSpecArgs.builder()
                                .metadata(ObjectMetaArgs.builder().labels(Map.of("app", "web")).build())
                                .spec(PodSpecArgs.builder()
                                        .containers(ContainerArgs.builder().name("app").image("shop:1").build())
                                        .build())
                                .build())
                        .build())
                .build()));
    }
}""";

    /** In the versions that this build has fetched, since Maven runs offline. */
    private static final String THEIR_LIBRARIES = """
<dependencies>
  <dependency><groupId>com.pulumi</groupId><artifactId>pulumi</artifactId><version>1.36.1</version></dependency>
  <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-api</artifactId><version>2.0.20</version></dependency>
  <dependency>
    <groupId>com.pulumi</groupId><artifactId>kubernetes</artifactId><version>4.0.0</version>
    <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
  </dependency>
</dependencies>""";

    private JavaProject() {}

    static void write(Project project, boolean withOfficialSdk) {
        BuiltExample.withMaven("web-app", project);
        project.write(
                "src/main/java/io/kubessa/examples/webapp/WebApp.java",
                "package io.kubessa.examples.webapp;\n" + (withOfficialSdk ? THEIRS : OURS));
        if (withOfficialSdk) {
            String pom = Scratch.read(project.folder().resolve("pom.xml"));
            project.write("pom.xml", pom.replaceFirst("(?s)<dependencies>.*?</dependencies>", THEIR_LIBRARIES));
            project.folder()
                    .resolve("src/main/java/io/kubessa/examples/webapp/package-info.java")
                    .toFile()
                    .delete();
        }
    }
}
