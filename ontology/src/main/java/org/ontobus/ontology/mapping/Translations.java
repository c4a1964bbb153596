package org.ontobus.ontology.mapping;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Shape;
import org.ontobus.ontology.xpath.Located;

/** Gathers a mapping's items into events. Those of one group become one event, but never two in one language. */
final class Translations {
    private final Shape shape;
    private final List<Version> events = new ArrayList<>();

    /** By group, the positions of its events. */
    private final Map<List<String>, List<Integer>> groups = new HashMap<>();

    /** By group and language, how many items there have been: the nth in each language say the same. */
    private final Map<List<Object>, Integer> counts = new HashMap<>();

    /** What an item, or several, gave. */
    record Version(Located item, String iri, List<Field> fields) {}

    Translations(Shape shape) {
        this.shape = shape;
    }

    /** {@code group} is null for an item that stands alone. */
    void add(@Nullable List<String> group, String language, Version version) {
        if (group != null) {
            List<Integer> positions = groups.computeIfAbsent(group, unused -> new ArrayList<>());
            int nth = counts.merge(List.of(group, language), 1, Integer::sum) - 1;
            if (nth < positions.size()) {
                Version first = events.get(positions.get(nth));
                events.set(
                        positions.get(nth),
                        new Version(first.item, first.iri, merge(first.fields, version.fields, shape)));
                return;
            }
            positions.add(events.size());
        }
        events.add(version);
    }

    List<Version> merged() {
        return events;
    }

    /** Nodes are paired by position. New values are added where the property may repeat, and else the first stands. */
    private static List<Field> merge(List<Field> first, List<Field> second, Shape shape) {
        List<Field> merged = new ArrayList<>(first);
        Map<Property, Deque<Integer>> nodes = new HashMap<>();
        Set<Property> properties = new HashSet<>();
        Set<List<Object>> values = new HashSet<>();
        for (int i = 0; i < first.size(); i++) {
            Field field = first.get(i);
            properties.add(field.property());
            if (field.isNode()) {
                nodes.computeIfAbsent(field.property(), unused -> new ArrayDeque<>())
                        .add(i);
            } else {
                values.add(identity(field));
            }
        }
        for (Field field : second) {
            Member member = shape.memberOrUndeclared(field.property());
            Deque<Integer> unpaired = field.isNode() ? nodes.get(field.property()) : null;
            if (unpaired != null && !unpaired.isEmpty()) {
                int position = unpaired.remove();
                Field node = first.get(position);
                merged.set(
                        position,
                        new Field(
                                node.property(),
                                node.role(),
                                node.datatype(),
                                node.lexical(),
                                "",
                                merge(node.children(), field.children(), member.shape()),
                                node.line()));
            } else if ((member.repeats() || !properties.contains(field.property()))
                    && (field.isNode() || values.add(identity(field)))) {
                merged.add(field);
            }
        }
        return merged;
    }

    private static List<Object> identity(Field value) {
        return List.of(value.property(), value.datatype(), value.lexical());
    }
}
