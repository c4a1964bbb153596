/** Reads aggregate queries, and checks them against an ontology. */
@NullMarked
package org.ontobus.manet.aggregation.language;

import org.jspecify.annotations.NullMarked;
