/** Tells the story of the flood on nodes and a mesh in this process. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.cli.demo;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
