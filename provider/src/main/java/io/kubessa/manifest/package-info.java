/** Turns files, URLs and Kustomize directories into objects, in the order in which they are installed. */
@NullMarked
package io.kubessa.manifest;

import org.jspecify.annotations.NullMarked;
