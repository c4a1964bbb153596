/** How a peer gets an event in full, of which a gateway has sent an abridged form. */
@NullMarked
package org.ontobus.manet.fetching;

import org.jspecify.annotations.NullMarked;
