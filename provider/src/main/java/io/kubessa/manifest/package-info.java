/** Turns files, URLs, Kustomize directories and charts into objects, in the order in which they are installed. */
@NullMarked
package io.kubessa.manifest;

import org.jspecify.annotations.NullMarked;
