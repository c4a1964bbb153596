package org.ontobus.broker.artemis.protocols;

import java.security.Principal;
import java.util.stream.Stream;
import org.apache.activemq.artemis.core.protocol.mqtt.MQTTConnection;
import org.apache.activemq.artemis.core.protocol.mqtt.MQTTSessionState;
import org.apache.activemq.artemis.core.protocol.mqtt.MQTTStateManager;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.jspecify.annotations.Nullable;

/** MQTT hands a session to whoever comes with its client id, and a clean start ends it. */
public final class MqttOwners {
    private MqttOwners() {}

    /** Artemis ends the session that a refused connection has named, so that one gets a name of no session. */
    public static void disown(@Nullable RemotingConnection refused) {
        if (refused instanceof MQTTConnection) {
            refused.setClientID(java.util.UUID.randomUUID().toString());
        }
    }

    /** Whether the connection asks for a session that another user has open, or has subscriptions in. */
    public static boolean isAnothers(ActiveMQServer server, RemotingConnection connection, String user) {
        if (!(connection instanceof MQTTConnection) || connection.getClientID() == null) {
            return false;
        }
        String client = connection.getClientID();
        MQTTStateManager states = Protocols.unchecked(() -> MQTTStateManager.getInstance(server));
        MQTTConnection open = states.getConnectedClient(client);
        MQTTSessionState session = states.getSessionStates().get(client);
        Stream<String> ofOpen = Stream.ofNullable(open == null || open.isDestroyed() ? null : open.getSubject())
                .flatMap(subject -> subject.getPrincipals().stream())
                .map(Principal::getName);
        Stream<String> ofQueues = Stream.ofNullable(session)
                .flatMap(state -> state.getSubscriptionsPlusID().keySet().stream())
                .map(filter -> server.locateQueue(MqttTopics.queue(filter, client)))
                .filter(queue -> queue != null && queue.getUser() != null)
                .map(queue -> queue.getUser().toString());
        return Stream.concat(ofOpen, ofQueues).anyMatch(owner -> !owner.equals(user));
    }
}
