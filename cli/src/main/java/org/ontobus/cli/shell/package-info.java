/** What commands have in common: the standard streams, signals, exit statuses, and the values of options. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.cli.shell;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
