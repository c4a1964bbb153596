/** Gives AMQP, MQTT and STOMP the meaning that JMS has on the event addresses. On all others they are plain Artemis. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.artemis.protocols;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
