/** The commands of continuous queries and their tables. */
@NullMarked
package org.ontobus.cli.queries;

import org.jspecify.annotations.NullMarked;
