/** Talks to a node's HTTP API. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.cli.http;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
