/** Names the addresses that are ours, and where the events of a subscription go. */
@NullMarked
package org.ontobus.broker.artemis.addressing;

import org.jspecify.annotations.NullMarked;
