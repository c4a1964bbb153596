package org.ontobus.broker.artemis.clustering;

import java.util.UUID;
import javax.net.ssl.SSLContext;
import org.apache.activemq.artemis.api.core.ActiveMQIllegalStateException;
import org.apache.activemq.artemis.api.core.ActiveMQNotConnectedException;
import org.apache.activemq.artemis.api.core.client.ActiveMQClient;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.api.core.client.ClientSessionFactory;
import org.apache.activemq.artemis.api.core.client.ServerLocator;
import org.apache.activemq.artemis.core.client.impl.TopologyMemberImpl;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.grid.Endpoint;
import org.ontobus.broker.tls.Handshake;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/** A first visit to another node: who it is, and whether the two may link. */
final class Knock {
    private static final int PATIENCE_MS = 3_000;
    private static final int GLANCE_MS = 1_000;

    private Knock() {}

    /**
     * Null if no node answers.
     *
     * @throws RefusedException if one does, but the two cannot link
     */
    static @Nullable TopologyMemberImpl at(Endpoint address, Network network, UUID self) {
        if (network.tls() != null) {
            Handshake handshake = Handshake.with(address, network.tls(), PATIENCE_MS);
            if (handshake.outcome() == Handshake.Outcome.UNTRUSTED) {
                throw new RefusedException(Code.UNAVAILABLE, "its certificate is not accepted: " + handshake.reason());
            } else if (handshake.outcome() == Handshake.Outcome.NO_TLS && answersPlainly(address)) {
                throw new RefusedException(Code.UNAVAILABLE, "this node uses TLS, and that one does not");
            } else if (!handshake.isTls()) {
                return null;
            }
        }
        try (ServerLocator locator = locator(address, network.tls());
                ClientSessionFactory factory = locator.createSessionFactory();
                ClientSession unused = factory.createSession(
                        Network.USER, network.password(), false, true, true, false, 1, self.toString())) {
            // A node tells a client of itself alone.
            return locator.getTopology().getMembers().stream().findFirst().orElse(null);
        } catch (ActiveMQIllegalStateException e) {
            String reason = String.valueOf(e.getMessage());
            throw new RefusedException(reason.equals(Doorkeeper.RETIRED) ? Code.RETIRED : Code.UNAVAILABLE, reason);
        } catch (ActiveMQNotConnectedException down) {
            return null;
        } catch (Exception noAnswer) {
            if (network.tls() == null
                    && Handshake.with(address, null, GLANCE_MS).isTls()) {
                throw new RefusedException(Code.UNAVAILABLE, "that node uses TLS, and this one does not");
            }
            return null;
        }
    }

    /** It sends no password. */
    private static boolean answersPlainly(Endpoint address) {
        try (ServerLocator locator = locator(address, null);
                ClientSessionFactory unused = locator.createSessionFactory()) {
            return true;
        } catch (Exception noAnswer) {
            return false;
        }
    }

    private static ServerLocator locator(Endpoint address, @Nullable SSLContext tls) {
        return ActiveMQClient.createServerLocatorWithoutHA(Network.directConnector(address, tls))
                .setCallTimeout(PATIENCE_MS);
    }
}
