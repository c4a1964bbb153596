/** Turns Artemis' messages into what routing reads, and what routing writes into Artemis' messages. */
@NullMarked
package org.ontobus.broker.artemis.messages;

import org.jspecify.annotations.NullMarked;
