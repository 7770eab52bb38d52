package io.kubessa.sdk;

import static io.kubessa.sdk.Programs.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.pulumi.core.Output;
import io.fabric8.kubernetes.api.model.KubernetesResource;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Version;
import java.time.Duration;
import java.time.Month;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Like every test here, these run with fabric8 8 and again with 7. */
class ModelsTest {
    enum Tier {
        GOLD;

        @Override
        public String toString() {
            return "The gold tier";
        }
    }

    public static class Plan {
        public Tier tier;
        public Month month;
        public Duration every;
        private final List<String> tags = new ArrayList<>();
        private List<String> addresses;

        public List<String> getTags() {
            return tags;
        }

        public List<String> getIPs() {
            return addresses;
        }

        public void setIPs(List<String> addresses) {
            this.addresses = addresses;
        }
    }

    /** As fabric8's generator writes a class. */
    @JsonPropertyOrder({"path", "port", "rules"})
    public static class Probe implements KubernetesResource {
        @JsonProperty("path")
        @JsonSetter(nulls = Nulls.SKIP)
        private String path = "/metrics";

        @JsonProperty("port")
        @JsonSetter(nulls = Nulls.SKIP)
        private Long port = 80L;

        @JsonProperty("rules")
        @JsonSetter(nulls = Nulls.SKIP)
        private List<Probe> rules;
    }

    public static class ByHand implements KubernetesResource {
        public String path = "/metrics";
    }

    @Group("example.com")
    @Version("v1")
    public static class Monitor extends CustomResource<Probe, ByHand> implements Namespaced {}

    @Group("example.com")
    @Version(value = "v2", storage = false)
    @Kind("Disk")
    public static class DiskV2 extends CustomResource<Plan, Void> implements Namespaced {}

    @com.fasterxml.jackson.databind.annotation.JsonSerialize
    public static class ForSeven extends ByHand {}

    @tools.jackson.databind.annotation.JsonSerialize
    public static class ForEight extends ByHand {}

    record Login(String user, Output<String> password) {}

    @Test
    void theTestsRunWithTheVersionThatTheBuildMeant() {
        assertThat(Fabric8Version.OF_CLIENT).isEqualTo(Integer.getInteger("expected.fabric8", 8));
    }

    @Test
    void aClassOfTheOtherVersionIsRefusedWithTheRemedy() {
        var other = Fabric8Version.OF_CLIENT == 7 ? new ForEight() : new ForSeven();

        assertThatThrownBy(() -> Models.tree(other, ""))
                .hasMessageContaining("is made for fabric8")
                .hasMessageContaining("kubernetes-client-bom");
    }

    @Test
    void writesAndReadsAsFabric8Does() {
        var plan = new Plan();
        plan.tier = Tier.GOLD;
        plan.month = Month.MAY;
        plan.every = Duration.ofMinutes(5);
        plan.getTags().add("a");
        plan.setIPs(List.of("127.0.0.1"));

        var tree = Models.tree(plan, "Plan");

        assertThat(tree).isEqualTo(JsonTrees.parse(new KubernetesSerialization().asJson(plan)));
        assertThat(JsonTrees.text(tree)).contains("\"GOLD\"", "\"MAY\"", "\"PT5M\"", "127.0.0.1");
        assertThat(Models.read(tree, Plan.class, "Plan"))
                .usingRecursiveComparison()
                .isEqualTo(plan);
    }

    @Test
    void anOutputInsideAnyClassIsKept() {
        var password = Output.ofSecret("hunter2");

        var tree = Models.tree(Map.of("logins", List.of(new Login("admin", password))), "values");

        assertThat(JsonTrees.output(tree.at("/logins/0/password"))).containsSame(password);
    }

    @Test
    void aGeneratedClassSendsOnlyWhatWasSet() {
        var monitor = new Monitor();
        monitor.setSpec(new Probe());
        monitor.getSpec().port = 9090L;
        monitor.getSpec().rules = List.of(new Probe(), new Probe());
        monitor.getSpec().rules.get(1).path = "/health";
        monitor.setStatus(new ByHand());

        var tree = Manifest.of(monitor).tree;

        assertThat(tree.get("spec")).isEqualTo(yaml("{port: 9090, rules: [{}, {path: /health}]}"));
        assertThat(tree.get("status")).isEqualTo(yaml("{path: /metrics}"));
        assertThat(Manifest.of(monitor).set("spec.path", "/metrics").tree.at("/spec/path"))
                .isEqualTo(yaml("/metrics"));
    }

    @Test
    void makesTheCrdOfAClassAndItsVersions() {
        var crd = Manifest.definitionOf(KubeResourceTest.Disk.class, DiskV2.class).tree;

        assertThat(crd.at("/metadata/name").stringValue()).isEqualTo("disks.example.com");
        assertThat(crd.at("/spec/versions").findValuesAsString("name")).contains("v1", "v2");
        assertThat(crd.findValue("bytes").path("type").stringValue()).isEqualTo("integer");
        assertThatThrownBy(() -> Manifest.definitionOf(Monitor.class, DiskV2.class))
                .hasMessageContaining("versions of one kind");
    }

    @Test
    void aValueThatDoesNotFitIsNamedByItsPlace() {
        assertThatThrownBy(() -> Models.read(yaml("{spec: {containers: [{stdin: hunter2}]}}"), Pod.class, "Pod web"))
                .hasMessageStartingWith("Pod web: spec.containers[0].stdin does not fit")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(() -> Models.tree(Map.of("a", List.of(new Object())), "values"))
                .hasMessageStartingWith("values: a[0] cannot be written as JSON");
    }
}
