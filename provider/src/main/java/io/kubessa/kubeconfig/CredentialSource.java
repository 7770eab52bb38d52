package io.kubessa.kubeconfig;

/** Supplies the credential for each request. It is called from many threads. */
interface CredentialSource {
    Credential current();

    /** The server answered 401 to this credential, so {@link #current} should look for a newer one. */
    default void rejected(Credential credential) {}
}
