/** The OWL and RDFS axioms about classes, as they are stated. */
@NullMarked
package org.ontobus.ontology.owl;

import org.jspecify.annotations.NullMarked;
