/** Reads reference tables from CSV and RDF. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.queries.tables;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
