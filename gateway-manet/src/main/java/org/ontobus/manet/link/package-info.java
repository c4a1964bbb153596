/** Takes frames of any size one hop: in datagrams that are checked or sealed, paced, fragmented and repaired. */
@NullMarked
package org.ontobus.manet.link;

import org.jspecify.annotations.NullMarked;
