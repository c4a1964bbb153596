/** The {@code ontobus} command, with one class for each subcommand. */
@NullMarked
package org.ontobus.cli;

import org.jspecify.annotations.NullMarked;
