package org.ontobus.broker.http.events;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.grid.Threads;
import org.ontobus.broker.http.Answer;
import org.ontobus.broker.http.Flow;
import org.ontobus.broker.http.Request;
import org.ontobus.broker.http.Route;
import org.ontobus.broker.local.LocalClient;
import org.ontobus.broker.local.LocalSubscription;
import org.ontobus.broker.local.Selection;
import org.ontobus.broker.local.Spans;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.RandomIds;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/** {@code GET /events}, and the streams that are open or are kept for a client that may come back. Safe for any thread. */
public final class Streams implements AutoCloseable {
    private static final int MOST = 2000;
    private static final int MOST_OF_A_USER = 500;
    private static final Duration LONGEST_KEEP = Duration.ofMinutes(10);

    private final LocalClient client;
    private final Supplier<Ontology> ontology;
    private final Map<String, EventStream> byId = new ConcurrentHashMap<>();
    private final Semaphore room = new Semaphore(MOST);
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, Threads.named("http-streams"));

    public Streams(LocalClient client, Supplier<Ontology> ontology) {
        this.client = client;
        this.ontology = ontology;
        timer.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        timer.setRemoveOnCancelPolicy(true);
    }

    public Route route() {
        return Route.get("/events", "Subscribes, and streams the events as server-sent events.")
                .needs(Right.SUBSCRIBE)
                .parameter("type", "Only events of this type and its subtypes.")
                .parameter("channel", "Only those on these channels, such as eu.#.")
                .parameter("query", "The rows of this continuous query, in place of events.")
                .parameter("selector", "As in JMS, with any ob_ options.")
                .parameter("filter", "An XPath.")
                .parameter("format", "jsonld, turtle, ntriples, rdfxml, hermes, ecco or original.")
                .parameter("envelope", "true wraps each event in JSON, with its properties.")
                .parameter("keep", "For how long the subscription outlasts its connection, such as 30s; 10m at most.")
                .header("Last-Event-ID", "Resumes a stream that was kept, after this event.")
                .givesRaw(Frames.MEDIA_TYPE)
                .by(this::open);
    }

    /** The subscriptions are not durable, and end with the broker. */
    @Override
    public void close() {
        Threads.stop(timer);
    }

    private Answer open(Request request) {
        Selection selection = new Selection(
                request.parameter("type"),
                request.parameter("channel"),
                request.parameter("query"),
                request.parameter("selector"),
                request.parameter("filter"),
                request.parameter("format"));
        Duration keep = Spans.parse("keep", request.parameter("keep", "0s"), Duration.ZERO, LONGEST_KEEP);
        EventStream.Terms terms =
                new EventStream.Terms(request.user().name(), selection, request.flag("envelope"), keep);
        String last = request.header("Last-Event-ID");
        EventStream kept = byId.get(last.split(":", 2)[0]);
        Flow resumed = kept != null && kept.terms.equals(terms) && last.matches("\\w+:\\d{1,18}")
                ? kept.connect(Long.parseLong(last.substring(last.indexOf(':') + 1)))
                : null;
        if (kept != null && resumed != null) {
            return stream(Frames.opening(kept.id, last, false), resumed);
        }
        EventStream made = subscribe(request.user(), terms);
        return stream(Frames.opening(made.id, made.id + ":0", !last.isEmpty()), requireNonNull(made.connect(0)));
    }

    private EventStream subscribe(User user, EventStream.Terms terms) {
        boolean tooMany = !user.equals(User.ANYONE)
                && byId.values().stream()
                                .filter(each -> each.terms.user().equals(user.name()))
                                .count()
                        >= MOST_OF_A_USER;
        if (tooMany || !room.tryAcquire()) {
            throw new RefusedException(
                    Code.UNAVAILABLE,
                    "a node has at most " + MOST + " streams, and " + MOST_OF_A_USER + " for one user");
        }
        try {
            String id = RandomIds.next().toString().replace("-", "");
            LocalSubscription subscription = client.subscribe(
                    user,
                    EventStream.QUEUES + id,
                    terms.selection().topic(ontology.get()),
                    terms.selection().wholeSelector(),
                    false);
            EventStream stream = new EventStream(id, terms, user, subscription, timer, () -> {
                byId.remove(id);
                room.release();
            });
            byId.put(id, stream);
            return stream;
        } catch (RuntimeException e) {
            room.release();
            throw e;
        }
    }

    /** The header keeps a proxy from gathering events before it passes them on. */
    private static Answer stream(byte[] opening, Flow flow) {
        return Answer.stream(Frames.MEDIA_TYPE + "; charset=utf-8", opening, flow)
                .with("X-Accel-Buffering", "no");
    }
}
