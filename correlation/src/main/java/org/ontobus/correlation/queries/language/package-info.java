/** Parses continuous queries, and checks them against the ontology and the tables. */
@NullMarked
package org.ontobus.correlation.queries.language;

import org.jspecify.annotations.NullMarked;
