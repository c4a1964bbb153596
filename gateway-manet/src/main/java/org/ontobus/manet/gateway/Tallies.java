package org.ontobus.manet.gateway;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.aggregation.Inquiry;
import org.ontobus.manet.aggregation.Result;
import org.ontobus.manet.aggregation.language.Queries;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.station.Station;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks the mesh a gateway's aggregate queries, and makes events of the results. Used on the station's thread. */
final class Tallies {
    private static final Logger LOG = LoggerFactory.getLogger(Tallies.class);

    private final Station station;
    private final Briefing briefing;
    private final Upward upward;
    private final List<Inquiry> inquiries;
    private final Set<String> refused = new HashSet<>();
    private @Nullable Edition reviewed;

    private Tallies(Station station, Briefing briefing, Upward upward, Queries queries) {
        this.station = station;
        this.briefing = briefing;
        this.upward = upward;
        inquiries = queries.each().stream()
                .map(query -> new Inquiry(station.aggregates(), query, this::publish))
                .toList();
    }

    /** They are asked from when the grid's ontology is known, and for as long as they are right in it. */
    static void start(Station station, Briefing briefing, Upward upward, Queries queries) {
        Tallies tallies = new Tallies(station, briefing, upward, queries);
        // Later, since the editions tell of a change before it is complete.
        Runnable reviewSoon = () -> station.host().agenda().after(0, tallies::review);
        station.editions().onChange(reviewSoon);
        reviewSoon.run();
    }

    private void review() {
        Edition grid = briefing.edition();
        if (grid == null || grid.equals(reviewed)) {
            return;
        }
        reviewed = grid;
        refused.clear();
        for (Inquiry inquiry : inquiries) {
            try {
                inquiry.review(List.of(grid)).forEach(warning -> LOG.warn("{}", warning));
            } catch (RefusedException e) {
                station.host().counters().count("gateway.wrong-aggregates");
                LOG.warn("an aggregate query waits for the grid's schemas to change: {}", e.getMessage());
            }
        }
    }

    private void publish(Result result) {
        for (String document : result.documents()) {
            try {
                Station.Read read = station.read(reader -> reader.read(document));
                for (Event event : read.result().events()) {
                    upward.take(envelope(event, Map.of()), false);
                    // The node does not send a mesh its own events back.
                    station.publish(envelope(event, Map.of(Envelope.FROM_GRID, true)), read.edition());
                }
            } catch (RefusedException e) {
                station.host().counters().drop("invalid-result");
                if (refused.add(result.query().name())) {
                    LOG.warn(
                            "a result of {} is no valid event: {}",
                            Problem.printable(result.query().name()),
                            e.getMessage());
                }
            }
        }
    }

    private Envelope envelope(Event event, Map<String, Object> properties) {
        return new Envelope(event, "", station.settings().name(), properties, Envelope.USUAL_PRIORITY, null, false);
    }
}
