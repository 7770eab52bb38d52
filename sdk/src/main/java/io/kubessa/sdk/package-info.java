/**
 * Kubernetes for Pulumi programs in Java, on the Kubessa plugin.
 *
 * <ul>
 *   <li>One object: {@link io.kubessa.sdk.KubeResource} owns it, {@link io.kubessa.sdk.KubePatch} sets some fields of
 *       somebody else's. Both take a fabric8 model object or a {@link io.kubessa.sdk.Manifest}.
 *   <li>Many objects: {@link io.kubessa.sdk.Directory}, {@link io.kubessa.sdk.ConfigGroup} and
 *       {@link io.kubessa.sdk.ConfigFile}.
 *   <li>Helm: {@link io.kubessa.sdk.Chart} makes each object a resource, and {@link io.kubessa.sdk.Release} keeps a
 *       Helm release.
 *   <li>Which cluster: {@link io.kubessa.sdk.Provider}.
 *   <li>Unit tests: {@link io.kubessa.sdk.KubessaMocks}.
 * </ul>
 *
 * <p>Bad input is reported as a {@link com.pulumi.exceptions.RunException}, which Pulumi prints without a stack trace.
 */
@NullMarked
package io.kubessa.sdk;

import org.jspecify.annotations.NullMarked;
