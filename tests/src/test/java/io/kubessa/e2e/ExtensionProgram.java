package io.kubessa.e2e;

import com.pulumi.Pulumi;
import com.pulumi.core.Output;
import com.pulumi.core.annotations.Import;
import com.pulumi.deployment.Deployment;
import com.pulumi.resources.CustomResource;
import com.pulumi.resources.CustomResourceOptions;
import com.pulumi.resources.ResourceArgs;
import java.util.Map;

/** Does what an SDK does that {@code pulumi package add kubernetes --extension} has generated. */
public final class ExtensionProgram {
    private static final String API_VERSION = System.getenv("GROUP") + "/v1";

    private ExtensionProgram() {}

    public static void main(String[] args) {
        Pulumi.run(context -> new Widget("one"));
    }

    public static final class Widget extends CustomResource {
        Widget(String name) {
            super(
                    "widgets:" + API_VERSION + ":Widget",
                    name,
                    new WidgetArgs(),
                    CustomResourceOptions.Empty,
                    false,
                    Deployment.getInstance()
                            .registerPackage("kubernetes", "4.34.2", "", "widgets", "1.0.0", "e30=", true));
        }
    }

    public static final class WidgetArgs extends ResourceArgs {
        @Import(name = "apiVersion")
        private final Output<String> apiVersion = Output.of(API_VERSION);

        @Import(name = "kind")
        private final Output<String> kind = Output.of("Widget");

        @Import(name = "metadata")
        private final Output<Map<String, String>> metadata = Output.of(Map.of("name", "one"));

        @Import(name = "spec")
        private final Output<Map<String, Integer>> spec = Output.of(Map.of("size", 1));
    }
}
