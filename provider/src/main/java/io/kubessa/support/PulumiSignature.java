package io.kubessa.support;

/** How Pulumi tells a secret, an asset or a reference from an ordinary map, on the wire and in an exported stack. */
public final class PulumiSignature {
    /** The key whose value says which of them the map is. */
    public static final String KEY = "4dabf18193072939515e22adb298388d";

    private PulumiSignature() {}
}
