@NullMarked
package io.kubessa.examples.helm;

import org.jspecify.annotations.NullMarked;
