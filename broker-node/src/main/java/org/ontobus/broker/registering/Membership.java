package org.ontobus.broker.registering;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.deploying.Deployments;
import org.ontobus.broker.grid.Calls;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.grid.Hello;
import org.ontobus.broker.grid.Logbook;
import org.ontobus.broker.grid.Peer;
import org.ontobus.broker.grid.Roll;
import org.ontobus.broker.storage.Charter;
import org.ontobus.broker.storage.Member;
import org.ontobus.ontology.events.RandomIds;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;

/** Begins the log, and enters in it who joins, who is retired and who is the registrar. Safe for any thread. */
public final class Membership {
    private final Registrar registrar;
    private final Grid grid;
    private final Roll roll;
    private final Logbook logbook;
    private final Deployments deployments;
    private final Function<String, Done> retiring;
    private final Function<String, Done> handingOver;
    private final Calls.Service<Boolean, Done> takingOver;

    /** The entry that a change has made in the log. */
    public record Done(long log, String change) {}

    Membership(Registrar registrar, Grid grid, Deployments deployments) {
        this.registrar = registrar;
        this.grid = grid;
        this.roll = grid.roll();
        this.logbook = grid.logbook();
        this.deployments = deployments;
        retiring = registrar.ordering("retire", String.class, Done.class, this::retireHere);
        handingOver = registrar.ordering("hand over", String.class, Done.class, this::handOver);
        takingOver = grid.calls().offer("take over", Boolean.class, Done.class, this::takeOver);
    }

    /** The latest entry of the log, if there is one. */
    public Optional<Charter> charter() {
        return Optional.ofNullable(logbook.charter());
    }

    /**
     * Gives up a node for good, by its name or id. Every node drops its subscriptions and the events that wait for it, and
     * its rules start empty elsewhere.
     *
     * @throws RefusedException if it still runs, or the registrar is unreachable
     */
    public Done retire(String node) {
        return retiring.apply(node);
    }

    /**
     * Makes a node the registrar.
     *
     * @param force whether to do so even if the present one is unreachable, which undoes the changes that only that one has
     */
    public Done moveRegistrar(String name, boolean force) {
        UUID node = name.equals(roll.self().name())
                ? roll.self().id()
                : find(name, Peer::isReachable).id();
        return takingOver.ask(node, force, Registrar.PATIENCE);
    }

    /** Begins the log if this node is named to, and logs the nodes that have come if it is the registrar. */
    void tend() {
        synchronized (registrar.lock) {
            if (logbook.charter() == null && isNamed() && registrar.source() == null) {
                begin();
            }
            if (logbook.charter() != null && !logbook.isFollowing() && registrar.source() == null) {
                admit(roll.self());
                roll.reachable().stream()
                        .filter(peer -> isOfThisLog(peer.position()))
                        .forEach(peer -> admit(new Member(peer.id(), peer.name())));
            }
        }
    }

    private boolean isNamed() {
        String own = grid.settings().registrar();
        Stream<String> names = own.isEmpty()
                ? roll.reachable().stream()
                        .map(Peer::standing)
                        .filter(Objects::nonNull)
                        .map(Hello.Standing::registrar)
                : Stream.of(own);
        return names.anyMatch(roll.self().name()::equals);
    }

    private boolean isOfThisLog(Charter.@Nullable Position position) {
        return position == null || position.log().equals(current().position().log());
    }

    private void begin() {
        registrar.write(
                Charter.blank(RandomIds.next(), roll.self()), roll.self().name() + " begins the log");
    }

    /** A second node of a member's name stays out until the first is retired. */
    private void admit(Member node) {
        Charter charter = current();
        if (charter.members().stream().noneMatch(member -> member.name().equals(node.name()))) {
            registrar.write(charter.with(node), node.name() + " joins");
        }
    }

    private Done retireHere(String name) {
        if (name.equals(roll.self().name())
                && roll.peers().stream().noneMatch(peer -> peer.name().equals(name))) {
            throw new RefusedException(
                    Code.UNSUPPORTED, name + " is the registrar; move that with 'ontobus grid registrar NAME' first");
        }
        Peer peer = find(name, each -> !each.isReachable());
        if (peer.isReachable()) {
            throw new RefusedException(
                    Code.UNSUPPORTED, name + " is running; stop it once its backlogs are empty, and then retire it");
        }
        Charter next = current().without(peer.id());
        deployments.rehome(next.members());
        return write(next, peer.name() + " is retired");
    }

    private Done handOver(String name) {
        Member next = logbook.member(name);
        return next.equals(current().registrar())
                ? new Done(current().position().number(), name + " is the registrar already")
                : write(current().withRegistrar(next), name + " becomes the registrar");
    }

    private Done takeOver(boolean force) {
        registrar.catchUp(true, Registrar.SPREADING);
        Charter charter = logbook.charter();
        if (charter != null
                && (!force
                        || (roll.isReachable(charter.registrar().id())
                                && registrar.rivals().isEmpty()))) {
            return handingOver.apply(roll.self().name());
        }
        Done done;
        synchronized (registrar.lock) {
            if (logbook.charter() == null) {
                begin();
            }
            done = charter == null ? latest() : seize();
        }
        tend();
        registrar.spread();
        return done;
    }

    private Done seize() {
        List<Charter.Position> others = registrar.rivals().stream()
                .map(Peer::position)
                .filter(Objects::nonNull)
                .toList();
        deployments.leap();
        return write(
                current().replacing(RandomIds.next(), others).withRegistrar(roll.self()),
                roll.self().name() + " becomes the registrar, by force");
    }

    private Done write(Charter state, String change) {
        registrar.write(state, change);
        return latest();
    }

    private Done latest() {
        Charter.Entry last = current().history().get(current().history().size() - 1);
        return new Done(last.number(), last.change());
    }

    /** Of several nodes with one name, the one that is {@code meant}. */
    private Peer find(String name, Predicate<Peer> meant) {
        List<Peer> named = roll.peers().stream()
                .filter(peer -> peer.name().equals(name) || peer.id().toString().equals(name))
                .toList();
        List<Peer> found = named.size() > 1 ? named.stream().filter(meant).toList() : named;
        if (named.isEmpty()) {
            List<String> names = roll.peers().stream().map(Peer::name).toList();
            Problem none =
                    Problem.of(Code.UNKNOWN_NAME, "the grid has no such node").withFound(name);
            throw new RefusedException(names.isEmpty() ? none : none.withAllowed(Spelling.nearest(name, names)));
        } else if (found.size() != 1) {
            throw new RefusedException(Problem.of(Code.UNKNOWN_NAME, "several nodes have this name; give one's id")
                    .withFound(name)
                    .withAllowed(
                            named.stream().map(peer -> peer.id().toString()).collect(joining(", "))));
        }
        return found.get(0);
    }

    private Charter current() {
        return Objects.requireNonNull(logbook.charter());
    }
}
