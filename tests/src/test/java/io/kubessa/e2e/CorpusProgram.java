package io.kubessa.e2e;

import com.pulumi.Pulumi;
import io.kubessa.e2e.fixture.Corpus;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.sdk.ConfigGroup;
import io.kubessa.sdk.ConfigGroupArgs;
import io.kubessa.sdk.Directory;
import io.kubessa.sdk.DirectoryArgs;
import java.util.List;

/** A Java program that installs the directories or files that its environment names, with no dependsOn between them. */
public final class CorpusProgram {
    private CorpusProgram() {}

    static void install(Stack stack, String entryName) {
        Corpus.Entry entry = Corpus.entry(entryName);
        stack.runJava(CorpusProgram.class);
        stack.env("DIRECTORIES", entry.kustomize() ? String.join("\n", entry.paths()) : "");
        stack.env("FILES", entry.kustomize() ? "" : String.join("\n", entry.paths()));
    }

    public static void main(String[] arguments) {
        Pulumi.run(context -> {
            List<String> directories = System.getenv("DIRECTORIES").lines().toList();
            for (int i = 0; i < directories.size(); i++) {
                new Directory(
                        "part" + i,
                        DirectoryArgs.builder()
                                .directory(directories.get(i))
                                .skipAwait(true)
                                .build());
            }
            if (directories.isEmpty()) {
                new ConfigGroup(
                        "files",
                        ConfigGroupArgs.builder()
                                .files(System.getenv("FILES").lines().toList())
                                .skipAwait(true)
                                .build());
            }
        });
    }
}
