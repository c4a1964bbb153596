/** Filters that are SPARQL ASK queries, and what the index can take from them. */
@NullMarked
package org.ontobus.subscription.sparql;

import org.jspecify.annotations.NullMarked;
