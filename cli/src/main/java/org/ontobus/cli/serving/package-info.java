/** The commands that run a node and look after its files, and the options of a node. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.cli.serving;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
