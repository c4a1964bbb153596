/** What relays decide by: a digest of an event, and a summary of subscriptions. Neither needs an ontology to be read. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.manet.summary;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
