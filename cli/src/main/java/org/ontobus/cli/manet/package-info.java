/** The commands of the mesh. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.cli.manet;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
