/** Carries out plans: writes, retries and waits. Nothing that serves a preview may use it. */
@NullMarked
package io.kubessa.apply;

import org.jspecify.annotations.NullMarked;
