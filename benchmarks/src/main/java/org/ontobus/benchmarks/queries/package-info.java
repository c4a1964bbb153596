/** Continuous queries: shared evaluation beside a statement for each, and what iso-peers spare a source. */
@NullMarked
package org.ontobus.benchmarks.queries;

import org.jspecify.annotations.NullMarked;
