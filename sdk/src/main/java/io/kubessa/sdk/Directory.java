package io.kubessa.sdk;

import com.pulumi.resources.ComponentResourceOptions;
import io.kubessa.common.SdkContract;
import org.jspecify.annotations.Nullable;

/** The objects that Kustomize builds from a directory, each as a resource of its own. */
public final class Directory extends ObjectGroup {
    /** Declares the component. Its name is the prefix of its children's resource names. */
    public Directory(String name, DirectoryArgs args) {
        this(name, args, null);
    }

    /** Declares the component with resource options. A provider reaches the children however it is given. */
    public Directory(String name, DirectoryArgs args, @Nullable ComponentResourceOptions options) {
        super(SdkContract.DIRECTORY, name, args, options);
    }
}
