package org.ontobus.manet;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.station.Station;
import org.ontobus.manet.udp.Runner;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/** Takes documents from an application's threads to the station, and has those threads wait where waiting helps. */
final class Publishing {
    private static final Duration PAUSE = Duration.ofMillis(10);
    private static final Duration PAUSE_FOR_DEFINITION = Duration.ofMillis(200);

    /** Publishers ask for their receipts, and do so within about this long. */
    private static final Duration RECEIPT_TIME = Duration.ofSeconds(3);

    /** After a wait in vain, documents of unknown types are refused at once for so many times its length. */
    private static final int RESPITE = 4;

    private final Runner runner;
    private final Inbox inbox;
    private final Duration patience;
    private final int maxBytes;
    private final long startNs = System.nanoTime();
    private volatile long impatientUntilNs = startNs;

    Publishing(Runner runner, Inbox inbox, Duration patience, int maxBytes) {
        this.runner = runner;
        this.inbox = inbox;
        this.patience = patience;
        this.maxBytes = maxBytes;
    }

    Published publish(Publication publication) {
        if (publication.isLargerThan(maxBytes)) {
            throw new RefusedException(
                    Code.TOO_LARGE, "the event is larger than max-event-bytes, which is " + maxBytes);
        }
        long sinceNs = System.nanoTime();
        while (isPatient(sinceNs, patience)
                && (inbox.isCrowded() || runner.call(station -> isBehind(station, publication)))) {
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        return sendOnceDefined(publication);
    }

    /** Waits for as long as the backlog shrinks, and for {@code patience} more. */
    Backlog drain(Duration patience) {
        long sinceNs = System.nanoTime();
        long least = Long.MAX_VALUE;
        long durableNs = inbox.lastDurableNs();
        while (true) {
            Backlog backlog = runner.call(Publishing::backlog);
            // The radio's own queue counts too, since one large event may take it long.
            long left = (long) Integer.MAX_VALUE * (backlog.unsent() + backlog.unconfirmed() + backlog.unclaimed())
                    + runner.call(station -> station.link().backlogMs()) / 1000;
            sinceNs = left < least ? System.nanoTime() : sinceNs;
            least = Math.min(least, left);
            if ((isSettled(backlog) && !isPatient(durableNs, RECEIPT_TIME) && runner.call(Publishing::owesNoRepairs))
                    || !isPatient(sinceNs, patience)) {
                return backlog;
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }

    /** Of a document's events often only some are wanted. Once a receipt has come, it does not wait for someone to want the rest. */
    private boolean isSettled(Backlog backlog) {
        return backlog.unsent() + backlog.unconfirmed() == 0
                && (backlog.unclaimed() == 0 || runner.counters().get("acknowledged.letters") > 0);
    }

    /** Where a whole round has passed in silence, those who might ask for an event again have left. */
    private static boolean owesNoRepairs(Station station) {
        long roundMs = station.settings().period().toMillis() * 5 / 4
                + station.link()
                        .settings()
                        .millisFor(4L * station.link().settings().mtu());
        return station.isDrained()
                || (station.link().backlogMs() == 0
                        && !station.link().heardSince(station.host().now() - roundMs));
    }

    private static Backlog backlog(Station station) {
        int unclaimed = station.custody().unclaimed();
        return new Backlog(
                station.outbox().size(),
                station.custody().outstanding() - unclaimed,
                unclaimed,
                List.copyOf(station.custody().awaited().keySet()));
    }

    /** A peer that is alone does not hold up its application. One that has just started may not have met its company yet. */
    private boolean isBehind(Station station, Publication publication) {
        return !(station.outbox().hasRoom()
                        && (!publication.isDurable() || station.custody().hasRoom()))
                && (!station.link().neighbours().isEmpty() || isPatient(startNs, patience));
    }

    private Published sendOnceDefined(Publication publication) {
        long sinceNs = System.nanoTime();
        while (true) {
            try {
                return runner.call(station -> send(station, publication));
            } catch (RefusedException e) {
                if (e.code() != Code.UNKNOWN_TYPE) {
                    throw e;
                } else if (sinceNs - impatientUntilNs < 0) {
                    throw undefined(e);
                } else if (!isPatient(sinceNs, patience)) {
                    impatientUntilNs = System.nanoTime() + RESPITE * patience.toNanos();
                    throw undefined(e);
                }
                LockSupport.parkNanos(PAUSE_FOR_DEFINITION.toNanos());
            }
        }
    }

    private static RefusedException undefined(RefusedException unknown) {
        return unknown.map(problem -> problem.saying(problem.message() + ", and the mesh brought no definition"));
    }

    private static Published send(Station station, Publication publication) {
        Station.Read read = station.read(publication::readBy);
        Instant now = station.host().clock().instant();
        for (Event event : read.result().events()) {
            Envelope envelope = publication.envelope(event, station.settings().name(), now);
            if (publication.isAggregateOnly()) {
                if (!station.aggregates().fold(envelope, read.edition())) {
                    station.host().counters().drop("unasked");
                }
                continue;
            }
            if (publication.isDurable()) {
                station.publishDurably(envelope, read.edition());
            } else {
                station.publish(envelope, read.edition());
            }
            if (!station.subscriptions().interests().isEmpty()) {
                station.subscriptions().deliver(envelope, read.edition(), publication.isDurable());
            }
        }
        return new Published(read.result().events(), read.result().warnings());
    }

    private static boolean isPatient(long sinceNs, Duration patience) {
        return Duration.ofNanos(System.nanoTime() - sinceNs).compareTo(patience) < 0
                && !Thread.currentThread().isInterrupted();
    }
}
