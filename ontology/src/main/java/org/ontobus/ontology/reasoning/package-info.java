/** Gives events the types that OWL says they have. */
@NullMarked
package org.ontobus.ontology.reasoning;

import org.jspecify.annotations.NullMarked;
