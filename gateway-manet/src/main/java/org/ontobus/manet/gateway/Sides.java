package org.ontobus.manet.gateway;

import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.time.Instant;
import java.util.Objects;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.udp.Runner;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/** The parts of a gateway that live on the station's thread, and the runner by which other threads reach them. */
record Sides(Runner runner, Briefing briefing, Upward upward, Downward downward, Wishing wishing, Audience audience) {
    private static final int CATCH_UP_MS = 10_000;
    private static final int LOOK_AGAIN_MS = 20;

    Orders.Wishes wishes() {
        Orders.Wishes wishes = runner.call(station -> wishing.now());
        audience.follow(wishes);
        return wishes;
    }

    /** Throws a {@link RefusedException} if the mesh cannot have the message's event. */
    Downward.Load load(Message message) throws JMSException, InterruptedException {
        Edition edition = editionWith(message.getStringProperty("ob_typeIri"));
        Envelope full = Messages.envelope(message, edition, Instant.now());
        return new Downward.Load(
                full,
                audience.thin(full, edition),
                edition,
                message.getJMSDeliveryMode() == DeliveryMode.PERSISTENT,
                message.getJMSTimestamp(),
                Messages.hasEnded(message));
    }

    void drop(RefusedException reason) {
        runner.counters().drop(reason.code() == Code.TOO_LARGE ? "too-large" : "not-for-the-mesh");
        runner.faults()
                .warn("an event of the grid is dropped: " + reason.problems().get(0));
    }

    /** The grid's edition, once it has the type. An event may outrun the news of its definition. */
    private Edition editionWith(String typeIri) throws InterruptedException {
        for (int waitedMs = 0; ; waitedMs += LOOK_AGAIN_MS) {
            Edition edition = Objects.requireNonNull(briefing.edition());
            if (edition.ontology().typeSystem().typeWithIri(typeIri) != null || waitedMs >= CATCH_UP_MS) {
                return edition;
            }
            Thread.sleep(LOOK_AGAIN_MS);
        }
    }
}
