/** All use of Saxon: it parses XPath, and evaluates what the index leaves over. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.ontology.saxon;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
