/** What ends what on a mesh, and the options of a peer's subscription that go by it. */
@NullMarked
package org.ontobus.manet.lives;

import org.jspecify.annotations.NullMarked;
