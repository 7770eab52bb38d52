package io.kubessa.kubeconfig;

/** The cluster and the user that a choice of kubeconfig and context comes down to. */
record SelectedContext(String context, String namespace, KubeconfigEntry cluster, KubeconfigEntry user) {}
