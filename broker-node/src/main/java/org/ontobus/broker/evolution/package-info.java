/** Changes a running node's schemas: reviews a push, keeps the log of revisions, and swaps the ontology. */
@NullMarked
package org.ontobus.broker.evolution;

import org.jspecify.annotations.NullMarked;
