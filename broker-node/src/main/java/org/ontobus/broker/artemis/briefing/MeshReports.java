package org.ontobus.broker.artemis.briefing;

import java.util.Objects;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQExceptionType;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.server.RoutingContext;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerMessagePlugin;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.guarding.Gateways;
import org.ontobus.broker.artemis.messages.Incoming;
import org.ontobus.broker.status.Meshes;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;

/** Hears what gateways send to {@code ontobus.meshes}. */
public final class MeshReports implements ActiveMQServerMessagePlugin {
    private final Meshes meshes;
    private final Limits limits;

    public MeshReports(Meshes meshes, Limits limits) {
        this.meshes = meshes;
        this.limits = limits;
    }

    public static boolean isReport(@Nullable ServerSession session, SimpleString address) {
        return Addresses.MESHES.equals(address) && Gateways.meshOf(session) != null;
    }

    @Override
    public void beforeMessageRoute(Message message, RoutingContext context, boolean direct, boolean rejectDuplicates)
            throws ActiveMQException {
        ServerSession session = context.getServerSession();
        if (isReport(session, context.getAddress(message))) {
            try {
                meshes.take(
                        Objects.requireNonNull(Gateways.meshOf(session)),
                        new Incoming(message, session, limits)
                                .asText()
                                .filter(text -> text.length() <= Meshes.MAX_REPORT_CHARS)
                                .orElseThrow(() -> new RefusedException(
                                        Code.TOO_LARGE,
                                        "a report is text of at most " + Meshes.MAX_REPORT_CHARS + " characters")));
            } catch (RefusedException e) {
                throw new ActiveMQException(ActiveMQExceptionType.ILLEGAL_STATE, e.getMessage());
            }
        }
    }
}
