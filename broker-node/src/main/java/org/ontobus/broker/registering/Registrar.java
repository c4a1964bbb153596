package org.ontobus.broker.registering;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.evolution.Authority;
import org.ontobus.broker.grid.Calls;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.grid.Logbook;
import org.ontobus.broker.grid.Peer;
import org.ontobus.broker.grid.Roll;
import org.ontobus.broker.storage.Charter;
import org.ontobus.broker.storage.RuleBook;
import org.ontobus.broker.storage.RuleStore;
import org.ontobus.broker.storage.SchemaStore;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/**
 * Takes each change to the node that writes the log, and writes it if that is this one. There is no election: only an operator
 * moves the registrar. Safe for any thread.
 */
public final class Registrar implements Authority {
    static final Duration PATIENCE = Duration.ofMinutes(5);

    static final Duration SPREADING = Duration.ofSeconds(30);
    private static final Duration INQUIRING = Duration.ofSeconds(3);
    private static final Duration BETWEEN_VAIN_WAITS = Duration.ofSeconds(10);

    /** Held while the stores and the log may differ. */
    final Object lock = new Object();

    private final Grid grid;
    private final Roll roll;
    private final Logbook logbook;
    private final SchemaStore schemas;
    private final RuleStore rules;
    private final InstantSource clock;
    private final Calls.Service<String, Latest> latest;
    private volatile Instant waitedInVain = Instant.MIN;

    record Latest(Charter.@Nullable Position position) {}

    public Registrar(Grid grid, SchemaStore schemas, RuleStore rules, InstantSource clock) {
        this.grid = grid;
        this.roll = grid.roll();
        this.logbook = grid.logbook();
        this.schemas = schemas;
        this.rules = rules;
        this.clock = clock;
        latest = grid.calls().offer("latest", String.class, Latest.class, unused -> new Latest(logbook.position()));
    }

    @Override
    public <Q, A> Function<Q, A> ordering(String kind, Class<Q> requests, Class<A> answers, Function<Q, A> make) {
        Calls.Service<Q, A> service =
                grid.calls().offer(kind, requests, answers, request -> decide(() -> make.apply(request)));
        return request -> service.ask(writer(), request, PATIENCE);
    }

    @Override
    public boolean catchUp(boolean inquire) {
        return catchUp(inquire, INQUIRING);
    }

    /** A retired node has all that it will ever get. */
    boolean catchUp(boolean inquire, Duration patience) {
        Charter before = logbook.charter();
        Charter.Position newest = inquire && before != null && logbook.isFollowing()
                ? inquire(before.registrar().id())
                : null;
        BooleanSupplier level = () -> source() == null && (newest == null || !newest.supersedes(logbook.position()));
        if (!level.getAsBoolean() && !awaitUnlessInVain(level, patience)) {
            return false;
        }
        Charter now = logbook.charter();
        if (roll.isSelfRetired() || (now != null && !logbook.isFollowing())) {
            return true;
        }
        return now == null
                ? expectsNoLog()
                : newest != null && before != null && before.registrar().equals(now.registrar());
    }

    /** The reachable node that is furthest ahead of this one, if any is. */
    @Nullable
    Peer source() {
        Peer best = null;
        Charter.Position furthest = logbook.position();
        for (Peer peer : roll.reachable()) {
            Charter.Position position = peer.position();
            if (position != null && position.supersedes(furthest)) {
                best = peer;
                furthest = position;
            }
        }
        return best;
    }

    /** The reachable nodes that follow a log which another registrar has begun, or another branch of this one. */
    List<Peer> rivals() {
        Charter.Position mine = logbook.position();
        return roll.reachable().stream()
                .filter(peer -> mine != null && mine.rivals(peer.position()))
                .toList();
    }

    /** Logs what the stores have come to hold, if this node writes the log. */
    void record() {
        record(rules.book());
    }

    /** {@code before} is the rule book of the last entry, where that is still at hand. */
    private void record(RuleBook before) {
        synchronized (lock) {
            Charter charter = logbook.charter();
            if (charter != null && !logbook.isFollowing()) {
                List<String> changes = new ArrayList<>();
                if (charter.revision() != schemas.head().number()) {
                    changes.add("revision " + schemas.head().number() + " of the schemas");
                }
                if (charter.book() != rules.book().number()) {
                    changes.add(rules.book().since(before));
                }
                if (!changes.isEmpty()) {
                    write(charter, String.join(", and ", changes));
                }
            }
        }
    }

    /** Makes the next entry of some state. The caller holds the lock. */
    void write(Charter state, String change) {
        logbook.write(state.next(
                change, clock.instant(), schemas.head().number(), rules.book().number()));
        grid.announce();
    }

    /** Waits until every reachable node has all of the log, so that a change holds wherever its author turns next. */
    void spread() {
        Charter.Position mine = logbook.position();
        if (mine != null) {
            roll.await(() -> roll.reachable().stream().noneMatch(peer -> mine.supersedes(peer.position())), SPREADING);
        }
    }

    private <A> A decide(Supplier<A> change) {
        A answer;
        synchronized (lock) {
            if (!writer().equals(roll.self().id()) || source() != null) {
                throw unavailable("the registrar is being moved; try again");
            }
            RuleBook before = rules.book();
            try {
                answer = change.get();
            } finally {
                record(before);
            }
        }
        spread();
        return answer;
    }

    /** The node that may make changes now. */
    private UUID writer() {
        Charter charter = logbook.charter();
        String named = grid.settings().registrar();
        if (charter == null && source() != null) {
            throw unavailable("this node is still taking the grid's log; try again");
        } else if (charter == null && !named.isEmpty()) {
            throw unavailable("the registrar " + named + " is unreachable, and has not yet been heard");
        } else if (charter == null && !grid.isAlone()) {
            throw unavailable("the grid has no registrar; name one with --registrar, or 'ontobus grid registrar NAME'");
        } else if (charter == null) {
            return roll.self().id();
        } else if (!rivals().isEmpty()) {
            throw unavailable(Advisories.rivalry(rivals()));
        } else if (!roll.isReachable(charter.registrar().id())) {
            throw unavailable("the registrar " + charter.registrar().name() + " is unreachable");
        }
        return charter.registrar().id();
    }

    /** Whether every node that this one knows of has been heard, and none names a registrar. */
    private boolean expectsNoLog() {
        return grid.settings().registrar().isEmpty()
                && grid.hasHeardAll()
                && roll.peers().stream()
                        .map(Peer::standing)
                        .allMatch(standing ->
                                standing != null && standing.registrar().isEmpty() && standing.position() == null);
    }

    private Charter.@Nullable Position inquire(UUID registrar) {
        try {
            return latest.ask(registrar, "", INQUIRING).position;
        } catch (RefusedException unanswered) {
            return null;
        }
    }

    /** A publisher must not be held up on every send by a change that does not come. */
    private boolean awaitUnlessInVain(BooleanSupplier condition, Duration patience) {
        boolean lately = clock.instant().isBefore(waitedInVain.plus(BETWEEN_VAIN_WAITS));
        boolean met = roll.await(condition, lately ? Duration.ZERO : patience);
        if (!met && !lately) {
            waitedInVain = clock.instant();
        }
        return met;
    }

    private static RefusedException unavailable(String reason) {
        return new RefusedException(Code.UNAVAILABLE, "schemas, rules and members cannot change now: " + reason);
    }
}
