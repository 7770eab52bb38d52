package io.kubessa.kinds;

import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;

/** What Helm does differently for some kinds. */
public final class HelmKinds {

    public static final FieldPath RELEASE_NAME = FieldPath.ANNOTATIONS.child("meta.helm.sh/release-name");
    public static final FieldPath RELEASE_NAMESPACE = FieldPath.ANNOTATIONS.child("meta.helm.sh/release-namespace");

    private HelmKinds() {}

    /** The {@code namespace/name} of the release that the object's annotations name, or "". */
    public static String releaseOf(Obj live) {
        return RELEASE_NAME.in(live).text().isEmpty()
                ? ""
                : RELEASE_NAMESPACE.in(live).text() + "/"
                        + RELEASE_NAME.in(live).text();
    }

    public static ObjectRef recordObject(boolean inConfigMap, String namespace, String name) {
        return new ObjectRef("v1", (inConfigMap ? Kinds.CONFIG_MAP : Kinds.SECRET).kind(), namespace, name);
    }

    /** Whether a release waits for the object. An Ingress may get its address only from what comes after the release. */
    public static boolean isAwaited(Obj object, boolean waitForJobs) {
        return Jobs.isJob(object)
                ? waitForJobs
                : !GroupKind.of(object).toString().equals("Ingress.networking.k8s.io");
    }

    /** Whether a hook is work that ends, and not an object that other hooks use. */
    public static boolean runsToItsEnd(Obj hook) {
        return Jobs.isJob(hook) || GroupKind.of(hook).equals(Kinds.POD);
    }

    /** The inputs for the wait of a hook. A Pod otherwise counts as ready while it still runs. */
    public static Obj waitingToItsEnd(Obj hook) {
        return GroupKind.of(hook).equals(Kinds.POD)
                ? Annotation.WAIT_FOR.path().set(Obj.EMPTY, Json.of("jsonpath={.status.phase}=Succeeded"))
                : Obj.EMPTY;
    }

    /** Stands for a release wherever an object is named. */
    public static ObjectRef release(String namespace, String name) {
        return new ObjectRef("helm.sh/v3", "Release", namespace, name);
    }

    /** Whether it is where Helm keeps a revision of a release, under either driver. */
    public static boolean isRecord(Obj object) {
        return object.text("metadata", "labels", "owner").equals("helm")
                && object.text("metadata", "name").startsWith("sh.helm.release.");
    }
}
