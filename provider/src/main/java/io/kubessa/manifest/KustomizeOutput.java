package io.kubessa.manifest;

import java.util.List;
import java.util.regex.Pattern;

/** Makes what Kustomize wrote to stderr fit to be shown: whole, but for the places where it quotes its input. */
final class KustomizeOutput {
    /** Each has one group, the words ahead of the quotation, and matches on to the quotation's end. */
    private static final List<Pattern> QUOTATIONS = List.of(
            quotation("literal sources ", "\\[.*(?=: invalid literal source)"),
            quotation("invalid literal source ", ".*(?=, expected key=value)"),
            quotation("file sources: ", "\\[.*(?= key name or file path contains)"),
            quotation("line ", "\\[[0-9 ]*+](?= has invalid utf8)"),
            quotation("invalid utf8 bytes[^:\\n]*+: ", "[^\\n]*+"),
            quotation(": ", "\"[^\\n]*\"(?= is not a valid key name)"),
            quotation("in object \\{\\{[^}]*+} \\{\\{[^}]*+} ", "map\\[.*](?=}})"),
            quotation("unknown anchor ", "'[^']*+'"),
            quotation("!![a-z]++ ", "`.*`(?= as | into )"),
            quotation("invalid map key: ", "[^\\n]*+"),
            quotation("invalid document separator: ", "[^\\n]*?(?=': must build|\\n|$)"),
            // A configuration that only names a patch's file holds nothing secret.
            quotation("with config: ", "`(?!\\npath: |\\npaths:(\\n- [\\w./-]++)++\\n`).*\\n`"),
            // An inline patch that does not parse is tried as the name of a file.
            quotation(
                    "config: \\[hidden]: (?:open|evalsymlink failure on) ",
                    ".*(?=: no such file|: file name too long)"),
            quotation("\\[patch: ", "\".*\"(?=])"),
            quotation("node contents:", "\\n.*"),
            quotation("out of bounds for value ", ".*"));

    private KustomizeOutput() {}

    static String withoutSecrets(String errors) {
        String plain = Addresses.withoutCredentials(errors.strip());
        String shown = plain;
        for (Pattern quotation : QUOTATIONS) {
            shown = quotation.matcher(shown).replaceAll("$1[hidden]");
        }
        return shown.equals(plain)
                ? shown
                : shown
                        + "\n[hidden] stands for text from your files, which may be secret. \"kustomize build\" shows it.";
    }

    /** A line to add where Kustomize needs a flag that only Kubessa can pass, or "". */
    static String remedy(String errors) {
        if (errors.contains("external plugins disabled")) {
            return "\nKustomize plugins run programs, so they are off. If you trust this directory, set"
                    + " the provider's enableKustomizePlugins, or KUBESSA_ENABLE_KUSTOMIZE_PLUGINS=true.";
        }
        return "";
    }

    private static Pattern quotation(String lead, String quoted) {
        return Pattern.compile("(" + lead + ")" + quoted, Pattern.DOTALL);
    }
}
