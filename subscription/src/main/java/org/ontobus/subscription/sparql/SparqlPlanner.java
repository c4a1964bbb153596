package org.ontobus.subscription.sparql;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.sparql.Ask;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.TypeSystem;
import org.ontobus.ontology.xpath.Reach;
import org.ontobus.ontology.xpath.Resolution;
import org.ontobus.subscription.conditions.Condition;

/** Compiles ASK queries to conditions. Safe for any thread. */
public final class SparqlPlanner {
    private final TypeSystem ontology;
    private final Limits limits;
    private final Map<EventType, Boolean> open = new ConcurrentHashMap<>();
    private volatile @Nullable Set<Property> defaulted;

    public SparqlPlanner(TypeSystem ontology, Limits limits) {
        this.ontology = ontology;
        this.limits = limits;
    }

    public Condition plan(EventType type, String ask, Resolution resolution) {
        boolean wildcards = open.computeIfAbsent(type, unused -> new Reach(ontology, type).hasWildcards());
        Ask.Compiled compiled = Ask.compile(ask, ontology, wildcards, resolution, limits);
        try {
            return new Condition.Screened(
                    new Screens(ontology, defaulted()).of(compiled.pattern()),
                    new SparqlCondition(compiled.ask(), ontology));
        } catch (StackOverflowError e) {
            throw limits.filterTooDeep();
        }
    }

    /** The properties of elements with a default, which an empty one has in its graph but not in its tree. */
    private Set<Property> defaulted() {
        Set<Property> found = defaulted;
        if (found != null) {
            return found;
        }
        found = new HashSet<>();
        Set<Content> seen = new HashSet<>();
        Deque<Content> contents = new ArrayDeque<>();
        ontology.types().stream()
                .flatMap(type -> type.terms().stream())
                .map(ontology::source)
                .filter(Objects::nonNull)
                .map(Declaration::content)
                .forEach(contents::add);
        while (!contents.isEmpty()) {
            Content content = contents.remove();
            if (seen.add(content)) {
                contents.addAll(content.variants());
                for (Declaration child : content.children()) {
                    contents.add(child.content());
                    if (child.fallback() != null && !child.attribute()) {
                        found.add(ontology.property(child.iri()));
                        found.addAll(ontology.property(child.iri()).facts().ancestors());
                    }
                }
            }
        }
        defaulted = found;
        return found;
    }
}
