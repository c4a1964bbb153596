/** Takes each published message to the router, and keeps those that wait, are retained or are refused. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.artemis.publishing;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
