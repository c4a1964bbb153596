/** Writes events as RDF and as XML, straight from their trees. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.ontology.writing;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
