/** XPath's regular expressions, which SPARQL's are too, matched step by step from a budget. */
@NullMarked
package org.ontobus.ontology.regex;

import org.jspecify.annotations.NullMarked;
