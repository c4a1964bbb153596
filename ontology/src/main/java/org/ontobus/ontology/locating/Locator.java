package org.ontobus.ontology.locating;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.geometry.BadPlace;
import org.ontobus.ontology.places.Boundaries;
import org.ontobus.ontology.places.Notation;

/** Reads the places of one event, each once. Used by one thread. */
public final class Locator {
    private static final int MAX_KEPT_TEXTS = 1024;

    private final Boundaries boundaries;
    private final IdentityHashMap<Field, Whereabouts> fields = new IdentityHashMap<>();
    private final Map<String, Whereabouts> texts = new HashMap<>();

    public Locator(Boundaries boundaries) {
        this.boundaries = boundaries;
    }

    public Boundaries boundaries() {
        return boundaries;
    }

    /** A value is read as a place, and a node is all the places that it holds. */
    public Whereabouts of(Field field) {
        return fields.computeIfAbsent(field, unused -> new Gathering(boundaries).all(field));
    }

    /** For text that an expression has computed. */
    public Whereabouts of(String text) {
        if (texts.size() > MAX_KEPT_TEXTS) {
            texts.clear();
        }
        return texts.computeIfAbsent(text, unused -> {
            try {
                return Whereabouts.of(Notation.read(text, boundaries));
            } catch (BadPlace e) {
                return Whereabouts.unknown(BadPlace.quote(text) + " is no place: " + e.reason());
            }
        });
    }
}
