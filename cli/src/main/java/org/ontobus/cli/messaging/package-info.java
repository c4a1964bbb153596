/** The commands that publish and subscribe. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.cli.messaging;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
