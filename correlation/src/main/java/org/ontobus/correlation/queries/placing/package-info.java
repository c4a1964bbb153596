/** Decides where a query runs, and who passes a stream on. */
@NullMarked
package org.ontobus.correlation.queries.placing;

import org.jspecify.annotations.NullMarked;
