package io.kubessa.sdk;

import com.pulumi.resources.ComponentResourceOptions;
import org.jspecify.annotations.Nullable;

/** The objects of several files, of YAML text and of Java objects, each as a resource of its own. */
public final class ConfigGroup extends ObjectGroup {
    static final String TOKEN = "kubernetes:yaml/v2:ConfigGroup";

    /** Declares the component. Its name is the prefix of its children's resource names. */
    public ConfigGroup(String name, ConfigGroupArgs args) {
        this(name, args, null);
    }

    /** Declares the component with resource options. A provider reaches the children however it is given. */
    public ConfigGroup(String name, ConfigGroupArgs args, @Nullable ComponentResourceOptions options) {
        super(TOKEN, name, args, options);
    }
}
