/** XPath filters as a tree of our own: their names are resolved against the ontology, and what can be indexed is taken out. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.ontology.xpath;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
