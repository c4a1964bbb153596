/** The commands that look at a running grid, and act on it. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.cli.operating;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
