package org.ontobus.ontology.types;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.owl.Concept;
import org.ontobus.ontology.syntax.Names;

/** Works out shapes, on first use, from the source schemas and the domains and ranges of properties. */
final class Shapes {
    private static final String TIMESTAMP = Names.CORE + "timestamp";

    private final Definitions definitions;
    private final Function<String, Property> properties;
    private final Function<String, List<EventType>> typesWithin;
    private final Map<List<Set<?>>, Shape> nested = new ConcurrentHashMap<>();

    /** {@code typesWithin} gives the types that a node of some class can have: its subtypes and their ancestors. */
    Shapes(
            Definitions definitions,
            Function<String, Property> properties,
            Function<String, List<EventType>> typesWithin) {
        this.definitions = definitions;
        this.properties = properties;
        this.typesWithin = typesWithin;
    }

    /** Remembers a value that is the same however often it is computed, and so needs no lock. */
    static <T> Supplier<T> once(Supplier<T> compute) {
        AtomicReference<T> known = new AtomicReference<>();
        return () -> {
            T value = known.get();
            if (value == null) {
                known.compareAndSet(null, compute.get());
                value = requireNonNull(known.get());
            }
            return value;
        };
    }

    Shape ofType(List<EventType> lineage) {
        return merge(Set.of(), terms(lineage).toList());
    }

    /** {@code owners} are the IRIs of classes, and the names of SHACL shapes. */
    private Shape merge(Set<Content> declared, List<String> owners) {
        Set<Content> contents = new LinkedHashSet<>(declared);
        owners.stream()
                .map(definitions.sources::get)
                .filter(Objects::nonNull)
                .forEach(root -> contents.add(root.content()));
        List.copyOf(contents).forEach(content -> contents.addAll(content.variants()));

        // The order decides who gets a contested key: a source's own names first, and the core's last.
        Map<Property, Draft> drafts = new LinkedHashMap<>();
        contents.forEach(content -> addDeclarations(content, drafts));
        Set<String> single = new HashSet<>();
        owners.forEach(term -> {
            definitions
                    .slots
                    .getOrDefault(term, Set.of())
                    .forEach(slot ->
                            draft(drafts, properties.apply(slot.property())).add(slot));
            definitions.lives.getOrDefault(term, Set.of()).forEach(iri -> draft(drafts, properties.apply(iri)));
            definitions.domains.getOrDefault(term, Set.of()).forEach(iri -> draft(drafts, properties.apply(iri)));
            definitions
                    .singleValued
                    .getOrDefault(term, Set.of())
                    .forEach(iri -> single.add(properties.apply(iri).iri()));
        });
        for (Draft draft : List.copyOf(drafts.values())) {
            draft.property
                    .facts()
                    .ancestors()
                    .forEach(ancestor -> draft(drafts, ancestor).inherit(draft));
        }
        Set<String> keys = new HashSet<>();
        List<Member> members = drafts.values().stream()
                .map(draft -> draft.member(keys.add(draft.property.name()), single.contains(draft.property.iri())))
                .toList();
        Map<Property, Shape.Demand> demanded = new HashMap<>();
        drafts.values().stream()
                .filter(draft -> !draft.demanded().isEmpty())
                .forEach(draft -> demanded.put(draft.property, new Shape.Demand(draft.demanded(), draft.listed)));
        return new Shape(members, openness(contents), demanded);
    }

    private void addDeclarations(Content content, Map<Property, Draft> drafts) {
        Set<Property> seen = new HashSet<>();
        for (Declaration child : content.children()) {
            Draft draft = draft(drafts, properties.apply(child.iri()));
            draft.declarations.add(child);
            draft.contents.add(child.content());
            draft.repeats |= !seen.add(draft.property) || child.max() > 1;
            draft.counted = true;
        }
        ValueType text = content.model().text();
        if (text != null || content.model().mixed()) {
            Draft draft = draft(drafts, Property.VALUE);
            draft.counted = true;
            draft.repeats |= text == null;
            if (text != null) {
                draft.contents.add(Content.ofValue(text));
            }
        }
    }

    private Draft draft(Map<Property, Draft> drafts, Property property) {
        return drafts.computeIfAbsent(property, Draft::new);
    }

    private static Stream<String> terms(List<EventType> types) {
        return types.stream().flatMap(type -> type.terms().stream());
    }

    private static Shape.Openness openness(Set<Content> contents) {
        return contents.stream()
                .flatMap(content ->
                        Stream.concat(content.model().anyElement().stream(), content.model().anyAttribute().stream()))
                .map(wildcard -> wildcard.except() || wildcard.admits("")
                        ? Shape.Openness.OPEN
                        : Shape.Openness.LISTED_NAMESPACES)
                .max(Comparator.naturalOrder())
                .orElse(Shape.Openness.CLOSED);
    }

    /** What is known so far of one member. */
    private final class Draft {
        final Property property;
        final List<Declaration> declarations = new ArrayList<>();
        final Set<Content> contents = new LinkedHashSet<>();
        final Set<String> classes;
        final Set<String> listed = new HashSet<>();
        final Set<String> datatypes = new LinkedHashSet<>();
        boolean counted;
        boolean repeats;

        Draft(Property property) {
            this.property = property;
            this.classes = new LinkedHashSet<>(property.facts().rangeClasses());
        }

        void add(Slot slot) {
            classes.addAll(slot.holds());
            slot.values().conjuncts().forEach(part -> {
                if (part instanceof Concept.OneOf values) {
                    values.terms().forEach(term -> listed.add(term.getLiteralLexicalForm()));
                }
            });
            // A value must meet every shape. Where none can, as among a class's subtypes, it has one of the datatypes.
            if (Collections.disjoint(datatypes, slot.datatypes())) {
                datatypes.addAll(slot.datatypes());
            } else {
                datatypes.retainAll(slot.datatypes());
            }
        }

        List<ValueType> demanded() {
            return datatypes.stream()
                    .map(ValueType::builtIn)
                    .filter(Objects::nonNull)
                    .toList();
        }

        void inherit(Draft subproperty) {
            contents.addAll(subproperty.contents);
            classes.addAll(subproperty.classes);
            repeats = true;
        }

        Member member(boolean ownsName, boolean single) {
            Declaration spelling = declarations.stream()
                    .filter(child -> child.iri().equals(property.iri()))
                    .findFirst()
                    .orElse(null);
            boolean many = (repeats || !counted) && !single && !property.facts().functional();
            return new Member(
                    property,
                    ownsName ? property.name() : property.secondKey(),
                    many,
                    valueTypes(),
                    spelling,
                    once(this::shape));
        }

        private List<ValueType> valueTypes() {
            ValueType range = property.facts().range();
            if (range != null) {
                return List.of(range);
            } else if (!demanded().isEmpty()) {
                return demanded();
            }
            Stream<ValueType> declared = contents.stream()
                    .filter(Content::isValue)
                    .map(content -> requireNonNull(content.model().text()));
            boolean time = property.lifePart() == Property.LifePart.EXPIRES
                    || property.iri().equals(TIMESTAMP)
                    || property.iri().equals(Names.CORE + "until");
            return (time ? Stream.concat(declared, Stream.of(ValueType.DATE_TIME, ValueType.DATE)) : declared).toList();
        }

        private Shape shape() {
            Set<Content> nodes = new LinkedHashSet<>(contents);
            nodes.removeIf(Content::isValue);
            if (nodes.isEmpty() && classes.isEmpty()) {
                return valueTypes().isEmpty() && datatypes.isEmpty() ? Shape.UNKNOWN : Shape.VALUE;
            }
            if (classes.isEmpty() && nodes.stream().allMatch(Content::isAny)) {
                return Shape.UNKNOWN;
            }
            return nested.computeIfAbsent(
                    List.of(nodes, classes),
                    unused -> merge(
                            nodes,
                            classes.stream()
                                    .flatMap(iri -> Stream.concat(terms(typesWithin.apply(iri)), Stream.of(iri)))
                                    .distinct()
                                    .toList()));
        }
    }
}
