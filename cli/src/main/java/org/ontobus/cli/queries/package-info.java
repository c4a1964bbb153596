/** The commands of continuous queries and their tables. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.cli.queries;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
