/** Reads XML and RDF documents into events, validating as it goes. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.ontology.reading;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
