/** The {@code ontobus} command, with one class for each subcommand. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.cli;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
