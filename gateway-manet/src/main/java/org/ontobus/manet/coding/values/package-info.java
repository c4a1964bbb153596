/** Codes a text by what it spells, such as a number or a time, and gives back the very same characters. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.manet.coding.values;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
