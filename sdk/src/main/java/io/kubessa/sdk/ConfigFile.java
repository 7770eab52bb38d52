package io.kubessa.sdk;

import com.pulumi.resources.ComponentResourceOptions;
import io.kubessa.common.SdkContract;
import org.jspecify.annotations.Nullable;

/** The objects of one YAML or JSON file, each as a resource of its own. */
public final class ConfigFile extends ObjectGroup {
    /** Declares the component. Its name is the prefix of its children's resource names. */
    public ConfigFile(String name, ConfigFileArgs args) {
        this(name, args, null);
    }

    /** Declares the component with resource options. A provider reaches the children however it is given. */
    public ConfigFile(String name, ConfigFileArgs args, @Nullable ComponentResourceOptions options) {
        super(SdkContract.CONFIG_FILE, name, args, options);
    }
}
