/** Compares two ontologies, and merges a push into a set of schema files. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.ontology.evolution;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
