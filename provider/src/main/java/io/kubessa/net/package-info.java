/** TLS and proxies. */
@NullMarked
package io.kubessa.net;

import org.jspecify.annotations.NullMarked;
