/** What ends what on a mesh, and the options of a peer's subscription that go by it. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.manet.lives;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
