package org.ontobus.broker.console;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.deploying.Deployments;
import org.ontobus.broker.grid.Calls;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.http.Answer;
import org.ontobus.broker.http.Route;
import org.ontobus.broker.routing.Router;
import org.ontobus.broker.routing.Stamp;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.types.EventType;

/** Finds the events behind an incident. The rule has their identities, and each node remembers the latest that were published on it. */
final class Causes {
    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final int MOST_CHARS = 16 << 10;

    private final Grid grid;

    private final Deployments rules;
    private final Calls.Service<Wanted, Found> recall;

    /**
     * One event.
     *
     * @param types as in {@code ob_types}
     * @param node where it was published
     * @param text its JSON-LD, of which a long one has only its beginning
     */
    record Cause(String id, String type, String types, String time, String publisher, String node, String text) {}

    /** Both the latest first. {@code forgotten} has the identities of those that no node in touch still remembers. */
    record IncidentEvents(List<Cause> events, List<String> forgotten) {}

    record Wanted(Set<String> ids) {}

    record Found(List<Cause> events) {}

    Causes(Grid grid, Router<?> router, Deployments rules) {
        this.grid = grid;

        this.rules = rules;
        recall = grid.calls()
                .offer(
                        "causes",
                        Wanted.class,
                        Found.class,
                        wanted -> new Found(router.witness().find(wanted.ids).stream()
                                .map(this::cause)
                                .toList()));
    }

    List<Route> routes() {
        return List.of(Route.get("/incidents/events", "Gives the latest 100 events behind an open incident.")
                .needs(Right.SUBSCRIBE)
                .parameter("rule", "The rule's name.")
                .parameter("id", "The incident's id.")
                .gives(IncidentEvents.class)
                .by(request -> Answer.ok(behind(request.user(), request.parameter("rule"), request.parameter("id")))));
    }

    private IncidentEvents behind(User user, String rule, String incident) {
        if (!rules.rights().mayRead(user, rule)) {
            throw user.refusal(Right.SUBSCRIBE, "the events of this rule");
        }
        List<String> ids = new ArrayList<>(new LinkedHashSet<>(rules.desks().causes(rule, incident)));
        Collections.reverse(ids);
        Map<String, Cause> found = new HashMap<>();
        Everyone.ask(grid, recall, new Wanted(Set.copyOf(ids)), PATIENCE)
                .forEach((node, answer) -> answer.events.stream()
                        .filter(cause -> user.may(Right.SUBSCRIBE, cause.types))
                        .forEach(cause -> found.putIfAbsent(cause.id, cause)));
        return new IncidentEvents(
                ids.stream().map(found::get).filter(Objects::nonNull).toList(),
                ids.stream().filter(id -> !found.containsKey(id)).toList());
    }

    private Cause cause(Stamp stamp) {
        Event event = stamp.event();
        String text = Format.JSONLD.write(event);
        return new Cause(
                event.id(),
                event.type().name(),
                EventType.iris(event.types()),
                event.start().toString(),
                stamp.publisher(),
                grid.roll().self().name(),
                text.substring(0, Math.min(text.length(), MOST_CHARS)));
    }
}
