/** Gives a subscription that lags page files apart from its neighbours. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.artemis.paging;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
