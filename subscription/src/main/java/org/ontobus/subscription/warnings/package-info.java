/** Finds what in a filter is legal but probably not meant. */
@NullMarked
package org.ontobus.subscription.warnings;

import org.jspecify.annotations.NullMarked;
