/** The windows and joins of continuous queries, in Esper. */
@NullMarked
package org.ontobus.correlation.esper.windows;

import org.jspecify.annotations.NullMarked;
