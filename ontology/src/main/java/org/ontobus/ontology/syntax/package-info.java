/** The text level, for events and schemas alike: encodings, names, escapes, XML tokens and RDF statements. Nothing here fetches anything. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.ontology.syntax;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
