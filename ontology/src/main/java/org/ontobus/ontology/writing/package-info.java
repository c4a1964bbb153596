/** Writes events as RDF and as XML, straight from their trees. */
@NullMarked
package org.ontobus.ontology.writing;

import org.jspecify.annotations.NullMarked;
