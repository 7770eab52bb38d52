package io.kubessa.manifest;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The fixed parts of what Kustomize 5 prints, and of what it passes on from its YAML readers, Git and Helm. */
final class KustomizePhrases {
    private static final String FILES = """
            Error:|error:|accumulating resources|accumulating resources from|accumulating components|accumulation err=
            recursed accumulation of path|recursed merging from path|merging resources from|accumulateDirectory:
            couldn't make target for path|must resolve to a file|must build at directory|not a valid directory
            file is not directory|is a directory|evalsymlink failure on|: lstat|: open|: read|no such file or directory
            file name too long|permission denied|loader.New|cannot be absolute|new root|security; file|is not in or below
            cycle detected: candidate root|contains visited root|Found multiple kustomization files under
            unable to find one of 'kustomization.yaml', 'kustomization.yml' or 'Kustomization' in directory
            Failed to read kustomization file under|kustomization.yaml is empty|invalid Kustomization|expected kind
            for path|but got|kind should be Kustomization or Component|apiVersion for Kustomization should be
            """;

    private static final String YAML = """
            MalformedYAMLError|yaml:|json:|in File|error converting YAML to JSON|error unmarshaling JSON|while decoding JSON
            unmarshal errors|unknown field|cannot unmarshal|into Go struct field|into Go value|of type|already set in map
            mapping key|already defined at|unknown anchor|cannot decode|invalid map key|invalid document separator
            did not find expected|could not find expected|mapping values are not allowed in this context
            found character that cannot start any token|found unexpected end of stream|found unknown escape character
            found invalid Unicode character escape code|did not find expected key|did not find expected node content
            did not find expected ',' or ']'|did not find expected ',' or '}'|could not find expected ':'
            control characters are not allowed|found a tab character|invalid trailing UTF-8 octet
            unsupported type: map[interface {}]interface {}|marshalling yaml from res|missing Resource metadata
            missing kind in object|missing metadata.name in object|empty item at|wrong node kind|wrong Node Kind
            node contents|expected MappingNode|expected SequenceNode|expected ScalarNode|but got ScalarNode
            but got MappingNode|but got SequenceNode|cannot unmarshal string|cannot unmarshal array|cannot unmarshal object
            cannot unmarshal number|cannot unmarshal bool|of type string|of type []string|of type bool
            """;

    private static final String GENERATORS = """
            loading KV pairs|literal sources|file sources|env source files|invalid literal source|expected key=value
            key name or file path contains '='|missing file path for key name|missing key name for file path|in source
            has invalid utf8 bytes|invalid utf8 bytes|is not a valid key name|illegally repeats the key|must have a name
            merging from generator|does not exist; cannot merge or replace|behavior must be merge or replace
            exists; can not use behavior|may not add resource with an already registered id
            namespace transformation produces ID conflict|found multiple possible referrals
            panic:|number of previous names, number of previous namespaces, number of previous kinds not equal
            """;

    private static final String PATCHES = """
            trouble configuring builtin|with config|failed to get the patch file from path|must specify one of patch and path
            patch and path can't be set at the same time|unable to parse SM or JSON patch from|must specify a target for
            JSON patch|no resource matches strategic merge patch|no matches for Id|multiple matches for
            failed to find unique target for patch|patch appears to be empty|unable to find patch target
            add operation does not apply|replace operation does not apply|remove operation does not apply
            doc is missing path|doc is missing key|missing value|Unable to remove nonexistent key|invalid index referenced
            Unable to access invalid index|testing value|test failed|Unexpected kind|error in remove for path
            nothing selected by|is missing for replacement source|error looking up replacement source|unable to find field
            in replacement target|replacements must specify a source and at least one target|target must specify resources
            is out of bounds for value|options.index|considering field|of object|updating name reference in
            cannot be mapped to a field in the set of known resources|not found in corresponding resource
            conflicting fieldspecs|exists in both commonLabels and labels
            """;

    private static final String PROGRAMS = """
            loading generator plugins|failed to load generator|external plugins disabled|unable to load external plugin
            fails configuration|fails to load|couldn't execute function|executable file not found in $PATH
            must specify --enable-helm|unable to run|is 'helm' installed?|no repo specified for pull, no chart found at
            chart name cannot be empty|not found in|is not a valid chart repository or cannot be reached
            execution error at|this plugin requires helm V3|no 'git' program on path|failed to run|git fetch --depth=1
            fatal:|couldn't find remote ref|Authentication failed for|could not read Username for|unable to access
            Could not resolve host|Could not read from remote repository|Permission denied (publickey)|Repository not found
            Host key verification failed|Failed to connect to|Connection refused|connection refused|no such host
            URL is a git repository|HTTP Error|Not Found|hit 27s timeout running|SSL certificate problem
            """;

    private static final List<Pattern> FORMS = Stream.of(
                    "# Warning: '\\w+' is deprecated\\. Please use '\\w+' instead\\.( \\[EXPERIMENTAL])?"
                            + "( Run 'kustomize edit fix' to update your Kustomization automatically\\.)?",
                    "(?m)^\\d{4}/\\d\\d/\\d\\d [\\d:]{8} well-defined vars that were never replaced: [\\w,]++$",
                    "\\b(line|exit status|status code) \\d{1,6}\\b",
                    "(?<=trouble configuring builtin )\\w++",
                    "/[\\w/.-]*git(?= fetch --depth)|configmap(?= \\S+ illegally repeats)",
                    "(?<=Go struct field )[\\w.]++",
                    // An object's identity, in the two ways that Kustomize prints it.
                    "(\\b[A-Z]\\w*+|\\[noKind])\\.(v\\d\\w*+|\\[noVer])\\.(\\[noGrp]|[a-z0-9.-]++)/"
                            + "([\\w.:-]*[\\w]|\\[noName])(\\.\\[noNs])?",
                    "id resid\\.ResId\\{Gvk:resid\\.Gvk\\{[^{}]*+}[^{}]*+}")
            .map(Pattern::compile)
            .toList();

    private KustomizePhrases() {}

    static List<String> literal() {
        return List.of((FILES + YAML + GENERATORS + PATCHES + PROGRAMS).split("[|\n]"));
    }

    /** Phrases with a number or a name in them. */
    static List<Pattern> forms() {
        return FORMS;
    }
}
