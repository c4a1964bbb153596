/** The text level, for events and schemas alike: encodings, names, escapes, XML tokens and RDF statements. Nothing here fetches anything. */
@NullMarked
package org.ontobus.ontology.syntax;

import org.jspecify.annotations.NullMarked;
