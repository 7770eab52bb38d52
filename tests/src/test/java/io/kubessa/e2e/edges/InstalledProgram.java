package io.kubessa.e2e.edges;

import com.pulumi.Pulumi;
import io.kubessa.sdk.Directory;
import io.kubessa.sdk.DirectoryArgs;

/** A new user's first program. */
public final class InstalledProgram {
    private InstalledProgram() {}

    public static void main(String[] arguments) {
        Pulumi.run(ctx -> new Directory(
                "app", DirectoryArgs.builder().directory("my manifests").build()));
    }
}
