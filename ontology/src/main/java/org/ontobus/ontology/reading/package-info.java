/** Reads XML and RDF documents into events, validating as it goes. */
@NullMarked
package org.ontobus.ontology.reading;

import org.jspecify.annotations.NullMarked;
