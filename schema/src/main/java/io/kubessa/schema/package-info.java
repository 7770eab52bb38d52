/** Makes the Pulumi package schema and the table of built-in kinds from an API server's OpenAPI document. */
@NullMarked
package io.kubessa.schema;

import org.jspecify.annotations.NullMarked;
