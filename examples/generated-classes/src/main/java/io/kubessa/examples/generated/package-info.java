@NullMarked
package io.kubessa.examples.generated;

import org.jspecify.annotations.NullMarked;
