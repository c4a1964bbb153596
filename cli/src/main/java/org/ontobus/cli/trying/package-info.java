/** The commands that try documents and filters, and deliver nothing. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.cli.trying;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
