package org.ontobus.manet.coding.layouts;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.events.Provenance;
import org.ontobus.ontology.owl.Concept;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.types.Definitions;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.TypeSystem;

/** Works out layouts on first use, from the source schemas, shapes, domains and ranges. Safe for any thread. */
public final class Layouts {
    private record Key(Set<Content> contents, Set<String> owners, boolean root, boolean mapped) {}

    private final TypeSystem system;
    private final Definitions definitions;
    private final Vocabulary vocabulary;
    private final Map<String, Integer> lines = new HashMap<>();
    private final Map<String, List<Concept>> ranges = new HashMap<>();
    private final Map<Key, Layout> layouts = new ConcurrentHashMap<>();
    private final Map<List<?>, Layout> roots = new ConcurrentHashMap<>();

    public Layouts(Ontology ontology, Vocabulary vocabulary) {
        this.system = ontology.typeSystem();
        this.definitions = system.definitions();
        this.vocabulary = vocabulary;
        for (Stated statement : ontology.statements().all()) {
            Node term = statement.predicate().equals("sh:path") ? statement.object() : statement.subject();
            if (term.isURI()) {
                lines.merge(term.getURI(), statement.line(), Math::min);
            }
        }
        system.axioms()
                .ranges
                .forEach(range -> ranges.computeIfAbsent(range.property(), unused -> new ArrayList<>())
                        .add(range.concept()));
    }

    /** An event's own: as its source's schema has it, if that is one of its type's. */
    public Layout of(EventType type, String sourceType) {
        boolean mapped = !type.terms().contains(sourceType);
        return roots.computeIfAbsent(List.of(type, mapped ? "" : sourceType), unused -> {
            Set<String> owners = terms(type.lineage().stream());
            Declaration source = mapped ? null : system.source(sourceType);
            return layout(new Key(source == null ? sources(owners) : Set.of(source.content()), owners, true, mapped));
        });
    }

    /** What holds for a property where it is not expected. */
    public Entry anywhere(Property property) {
        Expectation expectation = new Expectation(property);
        if (property.equals(Property.VALUE)) {
            expectation.declare(Field.Role.TEXT, 0);
            expectation.add(Datatype.UNTYPED);
        }
        return entry(expectation, 40);
    }

    private Layout layout(Key key) {
        return layouts.computeIfAbsent(key, this::build);
    }

    private Layout build(Key key) {
        Map<Property, Expectation> found = new HashMap<>();
        Function<String, Expectation> about = iri -> found.computeIfAbsent(vocabulary.property(iri), Expectation::new);
        for (Content content : key.contents) {
            declare(content, true, about);
            for (Content variant : content.variants()) {
                declare(variant, false, about);
                Expectation type = about.apply(Property.TYPE.iri());
                type.declare(Field.Role.ATTRIBUTE, -1);
                type.add(Datatype.LINK);
                type.listed.add(requireNonNull(variant.typeName()).iri());
            }
        }
        boolean sourced = !found.isEmpty();
        for (String owner : key.owners) {
            definitions
                    .slots
                    .getOrDefault(owner, Set.of())
                    .forEach(slot -> about.apply(slot.property()).add(slot));
            if (key.root || !system.baseEvent().terms().contains(owner)) {
                definitions
                        .domains
                        .getOrDefault(owner, Set.of())
                        .forEach(iri -> found.computeIfAbsent(vocabulary.property(iri), Expectation::new));
            }
        }
        if (key.mapped) {
            found.remove(vocabulary.property(Provenance.DERIVED_FROM));
        }
        long optional = found.values().stream()
                .filter(each -> !each.required && each.isFromSource() == sourced)
                .count();
        int usual = (int) Math.max(2, Math.min(sourced ? 28 : 40, (sourced ? 320 : 640) / Math.max(1, optional)));
        List<Entry> entries = new ArrayList<>();
        found.values()
                .forEach(each -> terms(each.property)
                        .map(lines::get)
                        .filter(Objects::nonNull)
                        .forEach(each::mention));
        for (Expectation each :
                found.values().stream().sorted(Expectation.order()).toList()) {
            boolean core = each.property.iri().startsWith(Names.CORE) && !each.isFromSource() && !key.mapped;
            entries.add(entry(each, each.required ? 62 : each.isFromSource() != sourced ? 2 : core ? 16 : usual));
        }
        if (key.mapped) {
            Expectation link = new Expectation(vocabulary.property(Provenance.DERIVED_FROM));
            link.add(Datatype.LINK);
            entries.add(entry(link, 60));
        }
        return new Layout(List.copyOf(entries), sourced ? 62 : entries.isEmpty() ? 24 : 48);
    }

    private static void declare(Content content, boolean binding, Function<String, Expectation> about) {
        List<Declaration> children = content.children();
        for (int i = 0; i < children.size(); i++) {
            about.apply(children.get(i).iri()).add(children.get(i), i);
        }
        if (binding) {
            content.model().required().check(new int[children.size()], missing -> {
                if (missing.size() == 1) {
                    about.apply(children.get(missing.get(0)).iri()).required = true;
                }
            });
        }
        ValueType text = content.model().text();
        if (text != null || (content.model().mixed() && !content.isAny())) {
            Expectation value = about.apply(Property.VALUE.iri());
            value.declare(Field.Role.TEXT, children.size());
            value.required |= text != null;
            if (text != null) {
                value.add(text.definition());
            } else {
                value.add(Datatype.UNTYPED);
            }
        }
    }

    private Entry entry(Expectation expectation, int presence) {
        Property property = expectation.property;
        Stream.concat(Stream.of(property), property.facts().ancestors().stream())
                .flatMap(Layouts::terms)
                .forEach(term -> {
                    definitions.ranges.getOrDefault(term, Set.of()).forEach(expectation::demand);
                    ranges.getOrDefault(term, List.of()).forEach(expectation::list);
                });
        Set<Content> contents = Set.copyOf(expectation.contents);
        Set<String> classes = Set.copyOf(expectation.classes);
        AtomicReference<Layout> known = new AtomicReference<>();
        return expectation.entry(presence, () -> {
            if (known.get() == null) {
                known.set(nested(contents, classes));
            }
            return requireNonNull(known.get());
        });
    }

    private Layout nested(Set<Content> declared, Set<String> classes) {
        Set<String> owners = terms(classes.stream()
                .map(system::typeWithIri)
                .filter(Objects::nonNull)
                .flatMap(type -> system.subtypes(type).stream())
                .flatMap(type -> type.lineage().stream()));
        owners.addAll(classes);
        Set<Content> contents = sources(owners);
        contents.addAll(declared);
        return layout(new Key(contents, owners, false, false));
    }

    private Set<Content> sources(Set<String> owners) {
        return owners.stream()
                .map(system::source)
                .filter(Objects::nonNull)
                .map(Declaration::content)
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static Stream<String> terms(Property property) {
        return property.facts().terms().stream();
    }

    private static Set<String> terms(Stream<EventType> types) {
        return types.flatMap(type -> type.terms().stream()).collect(Collectors.toCollection(HashSet::new));
    }
}
