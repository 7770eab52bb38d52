package io.kubessa.sdk;

import com.pulumi.resources.ComponentResourceOptions;
import org.jspecify.annotations.Nullable;

/** The objects of one YAML or JSON file, each as a resource of its own. */
public final class ConfigFile extends ObjectGroup {
    static final String TOKEN = "kubernetes:yaml/v2:ConfigFile";

    /** Declares the component. Its name is the prefix of its children's resource names. */
    public ConfigFile(String name, ConfigFileArgs args) {
        this(name, args, null);
    }

    /** Declares the component with resource options. A provider reaches the children however it is given. */
    public ConfigFile(String name, ConfigFileArgs args, @Nullable ComponentResourceOptions options) {
        super(TOKEN, name, args, options);
    }
}
