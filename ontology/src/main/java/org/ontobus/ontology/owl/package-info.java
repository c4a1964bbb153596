/** The OWL and RDFS axioms about classes, as they are stated. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.ontology.owl;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
