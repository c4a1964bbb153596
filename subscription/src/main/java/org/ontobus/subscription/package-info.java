/** Compile a {@link Filter} with {@link Filters}, and match events against many in a {@link SubscriptionIndex}. */
@NullMarked
package org.ontobus.subscription;

import org.jspecify.annotations.NullMarked;
