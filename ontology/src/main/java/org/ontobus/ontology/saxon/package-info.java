/** All use of Saxon: it parses XPath, and evaluates what the index leaves over. */
@NullMarked
package org.ontobus.ontology.saxon;

import org.jspecify.annotations.NullMarked;
