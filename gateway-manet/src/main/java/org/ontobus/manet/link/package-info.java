/** Takes frames of any size one hop: in datagrams that are checked or sealed, paced, fragmented and repaired. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.manet.link;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
