package org.ontobus.subscription.places;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.locating.Locator;
import org.ontobus.ontology.locating.Whereabouts;
import org.ontobus.ontology.places.Boundaries;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.conditions.FilterFailure;

/** The places of one event, each read once however many filters ask. Used by one thread. */
final class Sightings {
    private final Map<Site, IdentityHashMap<Field, Sighting>> bySite = new HashMap<>();
    private @Nullable Locator locator;

    /** What was found at a site, and the failure for filters that cannot do without what was not. */
    record Sighting(List<Whereabouts> places, @Nullable FilterFailure failure) {}

    static Sightings of(Candidate candidate) {
        return candidate.view(Sightings.class, event -> new Sightings());
    }

    static FilterFailure failure(String doubt) {
        return new FilterFailure(Whereabouts.unusable(doubt));
    }

    Locator locator(Boundaries boundaries) {
        if (locator == null || !locator.boundaries().equals(boundaries)) {
            locator = new Locator(boundaries);
        }
        return locator;
    }

    Sighting at(Site site, Field from, Candidate candidate) {
        return bySite.computeIfAbsent(site, unused -> new IdentityHashMap<>(4)).computeIfAbsent(from, unused -> {
            List<Whereabouts> places = site.read(from, candidate, locator(site.boundaries));
            String doubt = Whereabouts.doubt(places);
            return new Sighting(places, doubt == null ? null : failure(doubt));
        });
    }
}
