package org.ontobus.manet.gateway;

import java.util.Objects;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.udp.Runner;

/** The parts of a gateway that live on the station's thread, and the runner by which other threads reach them. */
record Sides(Runner runner, Briefing briefing, Upward upward, Downward downward, Wishing wishing, Audience audience) {
    private static final int CATCH_UP_MS = 10_000;
    private static final int LOOK_AGAIN_MS = 20;

    Orders.Wishes wishes() {
        Orders.Wishes wishes = runner.call(station -> wishing.now());
        audience.follow(wishes);
        return wishes;
    }

    /** The grid's edition, once it has the type. An event may outrun the news of its definition. */
    Edition editionWith(String typeIri) throws InterruptedException {
        for (int waitedMs = 0; ; waitedMs += LOOK_AGAIN_MS) {
            Edition edition = Objects.requireNonNull(briefing.edition());
            if (edition.ontology().typeSystem().typeWithIri(typeIri) != null || waitedMs >= CATCH_UP_MS) {
                return edition;
            }
            Thread.sleep(LOOK_AGAIN_MS);
        }
    }
}
