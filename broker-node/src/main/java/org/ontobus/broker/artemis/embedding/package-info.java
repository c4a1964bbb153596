/** Configures the server, and changes what it would do wrongly or slowly for events. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.artemis.embedding;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
