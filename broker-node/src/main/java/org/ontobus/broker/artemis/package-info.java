/** All use of the Artemis server: it is embedded here, and its routing of event addresses is replaced by ours. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.artemis;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
