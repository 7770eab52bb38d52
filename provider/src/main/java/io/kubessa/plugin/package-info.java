/** The edge towards the Pulumi engine: gRPC and protobuf come in here and go no further. */
@NullMarked
package io.kubessa.plugin;

import org.jspecify.annotations.NullMarked;
