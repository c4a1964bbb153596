/** How a gateway learns what peers want. A summary cannot be read back as a selector, so they tell it in words. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.manet.leasing;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
