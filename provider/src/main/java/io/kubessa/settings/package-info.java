/** The provider's configuration. */
@NullMarked
package io.kubessa.settings;

import org.jspecify.annotations.NullMarked;
