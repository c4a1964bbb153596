/** How a gateway learns what peers want. A summary cannot be read back as a selector, so they tell it in words. */
@NullMarked
package org.ontobus.manet.leasing;

import org.jspecify.annotations.NullMarked;
