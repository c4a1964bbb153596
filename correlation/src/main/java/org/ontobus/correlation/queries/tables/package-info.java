/** Reads reference tables from CSV and RDF. */
@NullMarked
package org.ontobus.correlation.queries.tables;

import org.jspecify.annotations.NullMarked;
