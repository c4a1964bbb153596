package org.ontobus.ontology.owl;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ontobus.ontology.syntax.Stated;

/** What the ontology says of classes beyond their names. It is filled while schemas load, and then never changes. */
public final class Axioms {
    /** All that is in {@code sub} is in {@code sup}. */
    public record Inclusion(Concept sub, Concept sup, Stated place) {}

    /** Nothing is in both. */
    public record Disjointness(Concept one, Concept other, Stated place) {}

    /** A domain or a range. */
    public record Bound(String property, Concept concept, Stated place) {}

    public final List<Inclusion> inclusions = new ArrayList<>();
    public final List<Disjointness> disjoint = new ArrayList<>();
    public final List<Bound> domains = new ArrayList<>();
    public final List<Bound> ranges = new ArrayList<>();

    /** The classes that an event can qualify for by what it holds, each with the definitions by which it can. */
    public final Map<String, List<Concept>> definitions = new LinkedHashMap<>();

    /** The statements that describe shared terms, which are all but those that stand in for a source's schema. */
    public final List<Stated> shared = new ArrayList<>();
}
