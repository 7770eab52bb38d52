/** Running the helm program, which fetches and renders charts, and reading the records that Helm keeps of a release. */
@NullMarked
package io.kubessa.helm;

import org.jspecify.annotations.NullMarked;
