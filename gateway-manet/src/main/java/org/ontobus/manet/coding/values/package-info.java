/** Codes a text by what it spells, such as a number or a time, and gives back the very same characters. */
@NullMarked
package org.ontobus.manet.coding.values;

import org.jspecify.annotations.NullMarked;
