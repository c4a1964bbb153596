/** The mesh, for an application. Start with {@link org.ontobus.manet.Peer}. */
@NullMarked
package org.ontobus.manet;

import org.jspecify.annotations.NullMarked;
