/** XPath filters as a tree of our own: their names are resolved against the ontology, and what can be indexed is taken out. */
@NullMarked
package org.ontobus.ontology.xpath;

import org.jspecify.annotations.NullMarked;
