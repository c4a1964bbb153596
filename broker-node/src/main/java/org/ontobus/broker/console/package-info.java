/** The console's pages, and the routes that give them what the rest of the API does not. None changes anything. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.console;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
