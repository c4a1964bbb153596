/** Reads the text of a pattern file into a tree, with no regard to the ontology. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.composite.parsing;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
