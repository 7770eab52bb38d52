package io.kubessa.kinds;

import io.kubessa.common.GroupKind;

/** The kinds that several classes of this package know about. */
final class Kinds {
    static final GroupKind NAMESPACE = new GroupKind("", "Namespace");
    static final GroupKind SECRET = new GroupKind("", "Secret");
    static final GroupKind CONFIG_MAP = new GroupKind("", "ConfigMap");
    static final GroupKind SERVICE = new GroupKind("", "Service");
    static final GroupKind POD = new GroupKind("", "Pod");
    static final GroupKind JOB = new GroupKind("batch", "Job");
    static final GroupKind CRD = GroupKind.CRD;

    private Kinds() {}
}
