/** Runs SPARQL on one event's graph, and on nothing else, within a budget. */
@NullMarked
package org.ontobus.ontology.sparql;

import org.jspecify.annotations.NullMarked;
