/** Turns schema files into an ontology: XSD, Hermes type messages and RDF vocabularies. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.ontology.loading;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
