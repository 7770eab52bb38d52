package io.kubessa.plan;

/**
 * What the run so far means for one resource.
 *
 * @param adopt whether the user agreed to take over an object that exists
 */
public record RunFacts(boolean adopt, Replacing replacing, Previewed previewed, Membership membership) {
    public RunFacts(boolean adopt, Replacing replacing, Previewed previewed) {
        this(adopt, replacing, previewed, Membership.NONE);
    }

    /** Whether the object is a resource of its own, or one of many in a Helm release. */
    public enum Membership {
        NONE,
        /** The release's latest revision stands, and only drift is a reason to write. */
        OF_RELEASE,
        OF_NEW_REVISION
    }

    public boolean isInRelease() {
        return membership != Membership.NONE;
    }

    public static final RunFacts NONE = new RunFacts(false, Replacing.UNKNOWN, Previewed.NOTHING);

    /** What is known of whether a Create is the second half of a replacement. */
    public enum Replacing {
        /** A new resource, a tainted one and one whose last Create was killed all look alike. */
        UNKNOWN,
        /** The command line names the resource in {@code --replace}. */
        ASKED_FOR,
        /** The resource had this object, and an option replaces it without a Diff. */
        BY_OPTION,
        /** A Diff has asked the engine to delete the object first. */
        AFTER_DIFF
    }
}
