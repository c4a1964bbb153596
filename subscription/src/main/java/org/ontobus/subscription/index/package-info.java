/** Narrows the subscriptions down to candidates: by type, then by equalities in hash tables, then by ranges in trees of boxes. */
@NullMarked
package org.ontobus.subscription.index;

import org.jspecify.annotations.NullMarked;
