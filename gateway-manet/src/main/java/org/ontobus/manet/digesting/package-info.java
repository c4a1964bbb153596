/** Makes digests of events, and summaries of filters, by what the ontology says of each type. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.manet.digesting;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
