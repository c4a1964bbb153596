/** Gives AMQP, MQTT and STOMP the meaning that JMS has on the event addresses. On all others they are plain Artemis. */
@NullMarked
package org.ontobus.broker.artemis.protocols;

import org.jspecify.annotations.NullMarked;
