/** The {@code ontobus} command. Its subcommands are in the packages below, with one class each. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.cli;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
