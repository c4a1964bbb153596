/** Runs SPARQL on one event's graph, and on nothing else, within a budget. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.ontology.sparql;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
