/** Joins many filters into few that cover them. */
@NullMarked
package org.ontobus.subscription.merging;

import org.jspecify.annotations.NullMarked;
