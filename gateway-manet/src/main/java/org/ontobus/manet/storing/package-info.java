/** Keeps a node's records on disk. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.manet.storing;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
