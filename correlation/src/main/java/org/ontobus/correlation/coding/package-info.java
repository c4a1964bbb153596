/** The bytes in which a rule's input and state are stored. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.coding;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
