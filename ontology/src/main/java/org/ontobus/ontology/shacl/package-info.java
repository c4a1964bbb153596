/** Holds events to the SHACL shapes of their types. */
@NullMarked
package org.ontobus.ontology.shacl;

import org.jspecify.annotations.NullMarked;
