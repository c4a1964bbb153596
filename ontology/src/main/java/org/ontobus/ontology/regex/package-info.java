/** XPath's regular expressions, which SPARQL's are too, matched step by step from a budget. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.ontology.regex;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
