/** What a node is asked, and answers, about the way of an event to a subscription. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.explaining;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
