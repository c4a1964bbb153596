package org.ontobus.broker.webhooks;

import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Audit;
import org.ontobus.broker.access.Logins;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.local.Delivered;
import org.ontobus.broker.local.LocalClient;
import org.ontobus.broker.local.LocalSubscription;
import org.ontobus.broker.local.Selection;
import org.ontobus.broker.local.Spans;
import org.ontobus.broker.storage.WebhookRecord;
import org.ontobus.broker.storage.WebhookStore;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;

/**
 * A node's webhooks. A user sees and changes their own, and whoever administers all types everyone's. Each method throws a {@link
 * RefusedException} if it cannot be done. Safe for any thread.
 */
public final class Webhooks implements AutoCloseable {
    private static final String QUEUES = "ontobus.webhook.";
    private static final int MOST = 1000;
    private static final int USUAL_ATTEMPTS = 12;
    private static final int MOST_ATTEMPTS = 100_000;
    private static final Duration LONGEST_TIMEOUT = Duration.ofMinutes(5);
    private static final int MOST_SHOWN_CHARS = 4096;

    private final LocalClient client;
    private final Supplier<Ontology> ontology;
    private final Logins logins;
    private final Depot depot;
    private final Map<String, Courier> byName = new ConcurrentSkipListMap<>();

    /**
     * A webhook to make. What is empty or zero has its default, and what it is for is said as in a {@link Selection}.
     *
     * @param secret signs the deliveries; a new webhook gets a random one by default, and one that is replaced keeps its own
     * @param authorization the value of that header in each delivery
     * @param backoff the pause after an event's first failure, such as {@code 1s}
     * @param replace whether it may take the place, and the backlog, of one with its name and subscription
     */
    public record Add(
            String name,
            String url,
            String type,
            String channel,
            String query,
            String selector,
            String filter,
            String format,
            String secret,
            String authorization,
            int attempts,
            String backoff,
            String timeout,
            boolean replace) {
        /** Without the secrets. */
        @Override
        public String toString() {
            return "the webhook " + name;
        }
    }

    /** {@code secret} is empty unless it was made just now. It is never told again. */
    public record Added(Webhook webhook, String secret) {}

    public enum State {
        ACTIVE,
        /** Its last call did not succeed. */
        FAILING,
        PAUSED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** {@code reason} says why it is not active. The counts of calls and events are since the node's start. */
    public record Webhook(
            String name,
            String owner,
            String url,
            String topic,
            String selector,
            int attempts,
            String backoff,
            String timeout,
            State state,
            String reason,
            long backlog,
            long delivered,
            long failedCalls,
            long givenUp) {}

    public record Listing(List<Webhook> webhooks) {}

    /** An event that was given up, with the start of its body. {@code delivery} was its {@code webhook-id}. */
    public record DeadLetter(String id, String type, String delivery, String error, String body) {}

    /** How many dead letters a webhook has, and the oldest of them. */
    public record DeadLetters(long count, List<DeadLetter> letters) {}

    /** How many dead letters were moved or dropped. */
    public record Cleared(long events) {}

    public Webhooks(
            LocalClient client,
            Supplier<Ontology> ontology,
            Logins logins,
            WebhookStore store,
            AllowedHosts hosts,
            @Nullable SSLContext trust,
            InstantSource clock) {
        this.client = client;
        this.ontology = ontology;
        this.logins = logins;
        depot = new Depot(store, hosts, trust, clock);
    }

    /** Takes up the stored ones, and drops those whose queue a crash has kept from being made. */
    public synchronized void start() {
        depot.store
                .load()
                .forEach((name, record) -> client.resume(logins.named(record.owner()), QUEUES + name)
                        .ifPresentOrElse(
                                subscription -> employ(name, record, subscription), () -> depot.store.delete(name)));
    }

    public Added add(User user, Add request) {
        if (!request.name.matches("[A-Za-z0-9][\\w-]{0,63}")) {
            throw new RefusedException(Problem.of(Code.BAD_VALUE, "this is no name for a webhook")
                    .withFound(request.name)
                    .withAllowed("up to 64 letters, digits, - and _"));
        }
        Destination url = Destination.parse(request.url);
        try {
            List<InetSocketAddress> unused = depot.hosts.addresses(url);
        } catch (UnknownHostException e) {
            // It may be known by the first event, and is checked again for each.
        }
        Added added = put(user, request);
        Audit.log(user, "set the webhook " + request.name + ", from " + added.webhook.topic + " to " + url);
        return added;
    }

    public Listing list(User user) {
        return new Listing(byName.values().stream()
                .filter(each -> mayManage(user, each))
                .map(Courier::status)
                .toList());
    }

    /** With its backlog. Its dead letters stay on {@code ontobus.dead}. */
    public Webhook remove(User user, String name) {
        Courier courier = find(user, name);
        Webhook last = courier.status();
        courier.remove();
        Audit.log(user, "removed the webhook " + name);
        return last;
    }

    /** Its events wait. Resuming also cuts short the pause of one that is failing. */
    public Webhook pause(User user, String name, boolean paused) {
        Courier courier = find(user, name);
        courier.change(record -> record.pausedFor(paused ? "paused by " + user.name() : ""));
        Audit.log(user, (paused ? "paused" : "resumed") + " the webhook " + name);
        return courier.status();
    }

    public DeadLetters dead(User user, String name, int limit) {
        List<DeadLetter> letters = new ArrayList<>();
        LongAdder count = new LongAdder();
        find(user, name).subscription.visitDead(user, event -> {
            count.increment();
            if (letters.size() < limit) {
                letters.add(letter(event.get()));
            }
        });
        return new DeadLetters(count.sum(), letters);
    }

    /** Sends its dead letters again, after its backlog, or else drops them. */
    public Cleared clearDead(User user, String name, boolean again) {
        Courier courier = find(user, name);
        long events = courier.subscription.clearDead(again);
        Audit.log(user, (again ? "retried " : "dropped ") + events + " dead letters of the webhook " + name);
        return new Cleared(events);
    }

    /** A call that is under way is given up, and made again at the next start. */
    @Override
    public void close() {
        depot.close();
    }

    private synchronized Added put(User user, Add request) {
        Courier existing = byName.get(request.name);
        if (existing != null && !(request.replace && mayManage(user, existing))) {
            throw new RefusedException(
                    Problem.of(Code.TOO_MANY, "there is a webhook of this name; choose another, or replace your own")
                            .withFound(request.name));
        } else if (existing == null && byName.size() >= MOST) {
            throw new RefusedException(Code.TOO_MANY, "a node has at most " + MOST + " webhooks");
        }
        if (existing != null) {
            existing.change(old -> replacement(user, request, old));
            return new Added(existing.status(), "");
        }
        WebhookRecord record = record(request, user.name(), Letterhead.newSecret());
        depot.store.save(request.name, record);
        LocalSubscription subscription;
        try {
            subscription = client.subscribe(
                    logins.named(user.name()), QUEUES + request.name, record.topic(), record.selector(), true);
        } catch (RuntimeException e) {
            depot.store.delete(request.name);
            throw e;
        }
        return new Added(
                employ(request.name, record, subscription).status(), request.secret.isEmpty() ? record.secret() : "");
    }

    /** Sending another's events to a new place would be a way to read them. */
    private WebhookRecord replacement(User user, Add request, WebhookRecord old) {
        if (!old.owner().equals(user.name())) {
            user.requireAll(Right.SUBSCRIBE);
        }
        WebhookRecord next = record(request, old.owner(), old.secret());
        if (!next.topic().equals(old.topic()) || !next.selector().equals(old.selector())) {
            throw new RefusedException(Problem.of(
                            Code.UNSUPPORTED,
                            "a webhook's type, channel, filter and format cannot change; remove it, with its backlog, and add it again")
                    .withAllowed(old.topic() + (old.selector().isEmpty() ? "" : " where " + old.selector())));
        }
        return next;
    }

    private WebhookRecord record(Add request, String owner, String usualSecret) {
        String secret = request.secret.isEmpty() ? usualSecret : request.secret;
        byte[] unused = Letterhead.key(secret);
        if (!request.authorization.isEmpty() && !Letterhead.isPlain(request.authorization)) {
            throw new RefusedException(
                    Code.BAD_VALUE, "the authorization must be one line of up to 1024 ASCII characters");
        } else if (request.attempts < 0 || request.attempts > MOST_ATTEMPTS) {
            throw new RefusedException(Code.BAD_VALUE, "attempts must be from 1 to " + MOST_ATTEMPTS);
        }
        Selection selection = new Selection(
                request.type, request.channel, request.query, request.selector, request.filter, request.format);
        return new WebhookRecord(
                owner,
                request.url.strip(),
                selection.topic(ontology.get()),
                selection.wholeSelector(),
                secret,
                request.authorization,
                request.attempts == 0 ? USUAL_ATTEMPTS : request.attempts,
                millis("backoff", request.backoff, "1s", Retries.LONGEST_PAUSE),
                millis("timeout", request.timeout, "30s", LONGEST_TIMEOUT),
                "");
    }

    private static long millis(String what, String given, String usual, Duration most) {
        return Spans.parse(what, given.isEmpty() ? usual : given, Duration.ofMillis(1), most)
                .toMillis();
    }

    private Courier employ(String name, WebhookRecord record, LocalSubscription subscription) {
        Courier courier = new Courier(name, record, subscription, depot, ended -> byName.remove(name, ended));
        byName.put(name, courier);
        courier.start();
        return courier;
    }

    private Courier find(User user, String name) {
        Courier courier = byName.get(name);
        if (courier == null || !mayManage(user, courier)) {
            Problem problem =
                    Problem.of(Code.UNKNOWN_NAME, "there is no such webhook").withFound(name);
            List<String> names = list(user).webhooks.stream().map(Webhook::name).toList();
            throw new RefusedException(names.isEmpty() ? problem : problem.withAllowed(Spelling.nearest(name, names)));
        }
        return courier;
    }

    private static boolean mayManage(User user, Courier courier) {
        return user.name().equals(courier.record().owner()) || user.mayAll(Right.ADMINISTER);
    }

    private static DeadLetter letter(Delivered event) {
        String body = event.bodyAsText();
        return new DeadLetter(
                event.property("ob_id"),
                event.property("ob_type"),
                "msg_" + event.id(),
                event.property("ob_error"),
                body.length() <= MOST_SHOWN_CHARS
                        ? body
                        : body.substring(0, body.offsetByCodePoints(MOST_SHOWN_CHARS, -1)) + "...");
    }
}
