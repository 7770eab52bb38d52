@NullMarked
package io.kubessa.examples.platform;

import org.jspecify.annotations.NullMarked;
