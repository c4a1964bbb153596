/** All use of Saxon: it parses XPath, and evaluates what the index leaves over. */
@NullMarked
package org.ontobus.subscription.saxon;

import org.jspecify.annotations.NullMarked;
