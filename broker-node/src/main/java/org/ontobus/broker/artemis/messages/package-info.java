/** Turns Artemis' messages into what routing reads, and what routing writes into Artemis' messages. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.artemis.messages;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
