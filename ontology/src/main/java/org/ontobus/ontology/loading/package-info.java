/** Turns schema files into an ontology: XSD, Hermes type messages and RDF vocabularies. */
@NullMarked
package org.ontobus.ontology.loading;

import org.jspecify.annotations.NullMarked;
