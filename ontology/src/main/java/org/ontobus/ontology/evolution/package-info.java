/** Compares two ontologies, and merges a push into a set of schema files. */
@NullMarked
package org.ontobus.ontology.evolution;

import org.jspecify.annotations.NullMarked;
