/** What a node says about itself. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.status;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
