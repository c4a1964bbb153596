package org.ontobus.ontology.reading;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ontobus.ontology.constraints.Automaton;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.syntax.RdfInput;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.TypeSystem;

/** Orders what a graph says of a node. A graph has no order of its own, and XML that is written from it should be valid. */
final class SchemaOrder {
    private static final int MAX_POSITION_DIGITS = 9;

    private SchemaOrder() {}

    /** The statements, with the nodes of each property in the order of the positions that their IRIs were made from. */
    static List<RdfInput.Statement> byPosition(List<RdfInput.Statement> about) {
        Map<String, List<Integer>> slots = new HashMap<>();
        for (int i = 0; i < about.size(); i++) {
            if (position(about.get(i)) > 0) {
                slots.computeIfAbsent(about.get(i).predicate(), unused -> new ArrayList<>())
                        .add(i);
            }
        }
        if (slots.isEmpty()) {
            return about;
        }
        List<RdfInput.Statement> ordered = new ArrayList<>(about);
        for (List<Integer> places : slots.values()) {
            List<RdfInput.Statement> nodes = places.stream()
                    .map(about::get)
                    .sorted(Comparator.comparingInt(SchemaOrder::position))
                    .toList();
            for (int i = 0; i < places.size(); i++) {
                ordered.set(places.get(i), nodes.get(i));
            }
        }
        return ordered;
    }

    /** The fields with the elements among them in an order that the content allows. Text keeps its place. */
    static List<Field> of(List<Field> fields, Content content, TypeSystem types) {
        List<Declaration> children = content.children();
        if (children.isEmpty()) {
            return fields;
        }
        Map<Property, Integer> indexes = new HashMap<>();
        for (int i = 0; i < children.size(); i++) {
            if (!children.get(i).attribute()) {
                indexes.putIfAbsent(types.property(children.get(i).iri()), i);
            }
        }
        List<Field> elements =
                fields.stream().filter(Field::isElement).collect(Collectors.toCollection(ArrayList::new));
        Automaton automaton = content.automaton();
        ToIntFunction<Field> symbol = field -> indexes.containsKey(field.property()) || automaton == null
                ? indexes.getOrDefault(field.property(), -1)
                : symbol(field.property(), content, automaton);
        if (automaton == null || !accepts(automaton, elements, symbol)) {
            elements.sort(Comparator.comparingInt(field -> {
                Integer index = indexes.get(field.property());
                return index == null ? Integer.MAX_VALUE : children.get(index).firstRank();
            }));
            elements = automaton == null ? elements : arranged(elements, automaton, symbol);
        }
        List<Field> ordered = fields.stream()
                .filter(field -> field.role() == Field.Role.ATTRIBUTE)
                .collect(Collectors.toCollection(ArrayList::new));
        Iterator<Field> next = elements.iterator();
        fields.stream()
                .filter(field -> field.role() != Field.Role.ATTRIBUTE)
                .forEach(field -> ordered.add(field.isElement() ? next.next() : field));
        return ordered;
    }

    private static boolean accepts(Automaton automaton, List<Field> elements, ToIntFunction<Field> symbols) {
        Automaton.State state = automaton.start();
        for (Field element : elements) {
            int symbol = symbols.applyAsInt(element);
            state = symbol < 0 ? state : state.next(symbol);
        }
        return state.accepts();
    }

    private static List<Field> arranged(List<Field> elements, Automaton automaton, ToIntFunction<Field> symbol) {
        List<Field> placed =
                elements.stream().filter(field -> symbol.applyAsInt(field) >= 0).toList();
        int[] order = automaton.arrange(placed.stream().mapToInt(symbol).toArray());
        return order == null
                ? elements
                : Stream.concat(
                                IntStream.of(order).mapToObj(placed::get),
                                elements.stream().filter(field -> symbol.applyAsInt(field) < 0))
                        .toList();
    }

    /** Of an undeclared element; -1 if no wildcard admits it. */
    private static int symbol(Property property, Content content, Automaton automaton) {
        String namespace = content.admittedNamespace(property.namespace(), false);
        return namespace == null ? -1 : automaton.symbol(namespace);
    }

    /** The 2 of {@code #info.2}; 0 if the object's IRI is not made from a position within the subject. */
    private static int position(RdfInput.Statement statement) {
        if (!statement.subject().isURI() || !statement.object().isURI()) {
            return 0;
        }
        String iri = statement.object().getURI();
        String digits = iri.substring(iri.lastIndexOf('.') + 1);
        boolean made = iri.startsWith(statement.subject().getURI())
                && !digits.isEmpty()
                && digits.length() <= MAX_POSITION_DIGITS
                && digits.chars().allMatch(c -> c >= '0' && c <= '9');
        return made ? Integer.parseInt(digits) : 0;
    }
}
