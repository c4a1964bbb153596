package org.ontobus.broker.routing;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.NormalForm;
import org.ontobus.ontology.events.Life;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;

/** Finds who wants an event, and writes it once for each format that they want. Safe for any thread. */
final class Matching<Q> {
    private final Subscriptions<Q> subscriptions;
    private final Turns<Q> turns;
    private final Limits limits;
    private final Tally tally;

    Matching(Subscriptions<Q> subscriptions, Queues<Q> queues, Limits limits, Tally tally) {
        this.tally = tally;
        this.subscriptions = subscriptions;
        this.turns = new Turns<>(queues);
        this.limits = limits;
    }

    /** Adds the deliveries of one event, and returns whether any subscription has matched. */
    boolean offer(
            Plan<Q> current,
            Stamp stamp,
            Function<String, @Nullable Object> properties,
            String sourceMediaType,
            Router.Outcome<Q> outcome) {
        List<Delivery<Q>> deliveries = outcome.deliveries();
        Tending<Q> tending = subscriptions.tending();
        Life life = Life.of(stamp.event());
        long number = tending == null || life.isNone() ? 0 : tending.number();
        Misses misses = new Misses(FaultLog::log);
        List<Subscription<Q>> matches = current.index.match(
                stamp.candidate(properties, limits).under(current.throttle), (subscription, reason) -> {
                    // Even the count of errors would tell of an event.
                    if (mayHave(subscription, stamp, current)) {
                        miss(misses, subscription, reason);
                    }
                });
        if (subscriptions.isGuarded()) {
            matches = matches.stream()
                    .filter(match -> mayHave(match, stamp, current))
                    .toList();
        }
        if (misses.isUnplaced()) {
            tally.unplaced.increment();
        }
        boolean matched = !matches.isEmpty();
        matches = subscriptions.anyFeeds() ? feed(stamp, matches, deliveries) : matches;
        if (tending != null && (number != 0 || anyTended(matches))) {
            tend(
                    tending,
                    new Tending.Tended<>(
                            stamp, sourceMediaType, life, number == 0 ? tending.number() : number, new ArrayList<>()),
                    matches,
                    outcome);
            matches = matches.stream().filter(match -> !match.isTended()).toList();
        }
        if (stamp.mesh() != null) {
            deliverFromMesh(stamp, matches, deliveries, misses);
        } else {
            boolean mayHaveParts = matches.size() > 1 && subscriptions.anyRemote();
            deliver(stamp, mayHaveParts ? turns.onePerKey(matches) : matches, "", sourceMediaType, deliveries, misses);
        }
        misses.logRest();
        return matched;
    }

    private boolean mayHave(Subscription<Q> subscription, Stamp stamp, Plan<Q> current) {
        return subscription.recipient.mayHave(stamp.event(), stamp.disclosure().basis(), current.ontology);
    }

    /** Lets an event end what it names, for those who follow that. It matches nothing, and does not become active. */
    void offerEnding(Stamp stamp, String sourceMediaType, Router.Outcome<Q> outcome) {
        Tending<Q> tending = subscriptions.tending();
        if (tending != null) {
            Life life = Life.of(stamp.event());
            Life ending = new Life(null, life.supersedes(), life.cancels());
            outcome.tended().add(new Tending.Tended<>(stamp, sourceMediaType, ending, tending.number(), List.of()));
        }
    }

    /** Delivers once for all the queries among the matches, and returns the others. */
    private List<Subscription<Q>> feed(Stamp stamp, List<Subscription<Q>> matches, List<Delivery<Q>> deliveries) {
        Subscription<Q> first =
                matches.stream().filter(match -> match.feed).findFirst().orElse(null);
        if (first == null) {
            return matches;
        }
        deliveries.add(new Delivery<>(
                stamp,
                NormalForm.MEDIA_TYPE,
                NormalForm.write(stamp.event()),
                List.of(first.queue),
                stamp.mark("queries")));
        return matches.stream().filter(match -> !match.feed).toList();
    }

    private static boolean anyTended(List<? extends Subscription<?>> matches) {
        for (int i = 0; i < matches.size(); i++) {
            if (matches.get(i).isTended()) {
                return true;
            }
        }
        return false;
    }

    /** Picks the parts of those subscriptions as for any other. */
    private void tend(
            Tending<Q> tending, Tending.Tended<Q> event, List<Subscription<Q>> matches, Router.Outcome<Q> outcome) {
        Stamp stamp = event.stamp();
        List<Subscription<Q>> tended = matches.stream()
                .filter(match -> match.isTended() && (match.mesh == null || !match.mesh.equals(stamp.mesh())))
                .toList();
        List<Subscription<Q>> picked = tended.size() < 2 || !subscriptions.anyRemote()
                ? tended
                : stamp.mesh() == null
                        ? turns.onePerKey(tended)
                        : tended.stream().collect(Collectors.groupingBy(match -> match.key)).values().stream()
                                .map(parts -> turns.agreed(parts, stamp.event().id()))
                                .toList();
        for (Subscription<Q> match : picked) {
            if (match.member != null && !tending.isReplayed(match.member, stamp, event.life(), event.number())) {
                event.members().add(match.member);
            }
        }
        outcome.tended().add(event);
    }

    private void miss(Misses misses, Subscription<Q> subscription, String reason) {
        misses.add(subscription, reason);
        subscriptions.relay(subscription, reason);
    }

    /**
     * It never goes back to its mesh. The subscriptions with one part share a mark, so that a node's window does not shrink
     * with their number. One with several has its own, since another copy may have picked another part.
     */
    private void deliverFromMesh(
            Stamp stamp, List<Subscription<Q>> matches, List<Delivery<Q>> deliveries, Misses misses) {
        Map<Long, List<Subscription<Q>>> byKey = matches.stream()
                .filter(match -> !Objects.equals(match.mesh, stamp.mesh()))
                .collect(Collectors.groupingBy(match -> match.key));
        List<Subscription<Q>> whole = new ArrayList<>();
        byKey.forEach((key, parts) -> {
            if (parts.size() == 1) {
                whole.add(parts.get(0));
            } else {
                deliver(
                        stamp,
                        List.of(turns.agreed(parts, stamp.event().id())),
                        key.toString(),
                        "",
                        deliveries,
                        misses);
            }
        });
        deliver(stamp, whole, "", "", deliveries, misses);
    }

    private void deliver(
            Stamp stamp,
            List<Subscription<Q>> matches,
            String share,
            String sourceMediaType,
            List<Delivery<Q>> deliveries,
            Misses misses) {
        List<Q> gateways = new ArrayList<>();
        Map<Format, List<Q>> queues = new EnumMap<>(Format.class);
        for (Subscription<Q> subscription : matches) {
            subscription.matched();
            (subscription.mesh != null
                            ? gateways
                            : queues.computeIfAbsent(
                                    subscription.recipient.format(subscription.format, stamp::disclosure),
                                    unused -> new ArrayList<>()))
                    .add(subscription.queue);
        }
        if (!gateways.isEmpty()) {
            deliveries.add(new Delivery<>(
                    stamp, NormalForm.MEDIA_TYPE, NormalForm.write(stamp.event()), gateways, stamp.mark(share)));
        }
        queues.forEach((format, wanting) -> {
            // The document of a mesh's event has stayed with its publisher.
            Format written = format == Format.ORIGINAL && stamp.mesh() != null ? Format.JSONLD : format;
            try {
                deliveries.add(
                        written == Format.ORIGINAL
                                ? new Delivery<>(stamp, sourceMediaType, null, wanting, null)
                                : new Delivery<>(
                                        stamp,
                                        written.mediaType(),
                                        written.write(stamp.event()),
                                        wanting,
                                        stamp.mesh() == null ? null : stamp.mark(share + format)));
            } catch (RefusedException unwritable) {
                matches.stream()
                        .filter(match -> match.format == format)
                        .forEach(match -> miss(misses, match, String.valueOf(unwritable.getMessage())));
            }
        });
    }
}
