/** The compiled ontology: types, properties, and the shape that each type's events have once normalized. */
@NullMarked
package org.ontobus.ontology.types;

import org.jspecify.annotations.NullMarked;
