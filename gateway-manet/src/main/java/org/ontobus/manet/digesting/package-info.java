/** Makes digests of events, and summaries of filters, by what the ontology says of each type. */
@NullMarked
package org.ontobus.manet.digesting;

import org.jspecify.annotations.NullMarked;
