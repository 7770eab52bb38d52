package io.kubessa.sdk;

import com.pulumi.resources.ComponentResourceOptions;
import io.kubessa.common.SdkContract;
import org.jspecify.annotations.Nullable;

/** The objects that Helm renders from a chart, each as a resource of its own. For hooks, use a {@link Release}. */
public final class Chart extends ObjectGroup {
    /** Declares the component. Its name is the prefix of its children's resource names, and by default the release's name. */
    public Chart(String name, ChartArgs args) {
        this(name, args, null);
    }

    /** Declares the component with resource options. A provider reaches the children however it is given. */
    public Chart(String name, ChartArgs args, @Nullable ComponentResourceOptions options) {
        super(SdkContract.CHART, name, args, options);
    }
}
