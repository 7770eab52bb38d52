/** Talks to the API server: discovery, requests, retries, and its errors as types. */
@NullMarked
package io.kubessa.cluster;

import org.jspecify.annotations.NullMarked;
