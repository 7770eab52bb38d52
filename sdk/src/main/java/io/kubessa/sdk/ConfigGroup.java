package io.kubessa.sdk;

import com.pulumi.resources.ComponentResourceOptions;
import io.kubessa.common.SdkContract;
import org.jspecify.annotations.Nullable;

/** The objects of several files, of YAML text and of Java objects, each as a resource of its own. */
public final class ConfigGroup extends ObjectGroup {
    /** Declares the component. Its name is the prefix of its children's resource names. */
    public ConfigGroup(String name, ConfigGroupArgs args) {
        this(name, args, null);
    }

    /** Declares the component with resource options. A provider reaches the children however it is given. */
    public ConfigGroup(String name, ConfigGroupArgs args, @Nullable ComponentResourceOptions options) {
        super(SdkContract.CONFIG_GROUP, name, args, options);
    }
}
