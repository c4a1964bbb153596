/** Turns decisions into bytes, at a cost that falls as the odds of each one rise. */
@NullMarked
package org.ontobus.manet.coding.entropy;

import org.jspecify.annotations.NullMarked;
