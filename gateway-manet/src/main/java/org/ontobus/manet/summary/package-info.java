/** What relays decide by: a digest of an event, and a summary of subscriptions. Neither needs an ontology to be read. */
@NullMarked
package org.ontobus.manet.summary;

import org.jspecify.annotations.NullMarked;
