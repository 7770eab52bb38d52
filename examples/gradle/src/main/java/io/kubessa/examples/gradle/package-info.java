@NullMarked
package io.kubessa.examples.gradle;

import org.jspecify.annotations.NullMarked;
