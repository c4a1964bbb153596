/** Does on Artemis what the rules and the queries need. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.artemis.correlating;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
