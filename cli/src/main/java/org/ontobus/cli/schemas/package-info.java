/** The commands that check, import and change schemas. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.cli.schemas;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
