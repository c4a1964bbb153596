/** Sends the commands' log to standard error. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.cli.logging;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
