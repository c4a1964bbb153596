package org.ontobus.broker.artemis.replaying;

import java.util.List;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.core.transaction.impl.TransactionImpl;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.artemis.bounding.Gate;
import org.ontobus.broker.artemis.delivering.Dispatch;
import org.ontobus.broker.lifecycle.Rights;
import org.ontobus.broker.pressure.Obstacle;
import org.ontobus.broker.routing.Outlet;
import org.ontobus.broker.routing.Router;
import org.ontobus.broker.routing.Routing;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/** Publishes an operator's cancellation. Safe for any thread. */
record Cancelling(ActiveMQServer server, Router<Target> router, Dispatch dispatch, Gate gate, Routing routing) {
    /** Returns the cancellation's identity, once it is stored. */
    String cancel(String id) {
        Outlet<Target> outlet = router.outlet();
        Notice notice = Notice.of("", true, List.of(id), Rights.OPERATOR, outlet.ontology(), routing);
        Router.Outcome<Target> outcome = outlet.route(notice.stamp(), Notice.MEDIA_TYPE, notice.source()::property);
        Obstacle obstacle = gate.retirement() != null ? gate.retirement() : gate.check(outcome, true);
        if (obstacle != null) {
            throw obstacle.refusal();
        }
        Transaction transaction = new TransactionImpl(server.getStorageManager());
        try {
            dispatch.send(notice.source(), outcome, transaction, false);
            transaction.commit();
            server.getStorageManager().waitOnOperations();
        } catch (Exception e) {
            transaction.tryRollback();
            throw new RefusedException(Code.UNAVAILABLE, "the cancellation could not be stored: " + e.getMessage());
        }
        return notice.stamp().event().id();
    }
}
