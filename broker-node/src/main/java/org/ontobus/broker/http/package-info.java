/** The node's HTTP port. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.http;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
