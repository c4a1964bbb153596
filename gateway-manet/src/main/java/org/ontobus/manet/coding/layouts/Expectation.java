package org.ontobus.manet.coding.layouts;

import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.xerces.xs.XSSimpleTypeDefinition;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.owl.Concept;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Slot;

/** Gathers all that the schemas say of one property at one place. Nothing depends on the order in which it is told. */
final class Expectation {
    private static final int LIKELY = 96;
    private static final int POSSIBLE = 8;

    final Property property;
    final Set<Content> contents = new HashSet<>();
    final Set<String> classes;
    final Set<String> listed = new HashSet<>();
    boolean required;
    boolean repeats;

    private final Set<Field.Role> roles = EnumSet.noneOf(Field.Role.class);
    private final Set<Datatype> declared = new HashSet<>();
    private final Set<Datatype> demanded = new HashSet<>();
    private int rank = Integer.MAX_VALUE;
    private int line = Integer.MAX_VALUE;

    Expectation(Property property) {
        this.property = property;
        this.classes = new HashSet<>(property.facts().rangeClasses());
    }

    /** Attributes, then the rest of a source's names in their order, then others by the line that first speaks of them. */
    static Comparator<Expectation> order() {
        return Comparator.<Expectation, Boolean>comparing(each -> !each.roles.contains(Field.Role.ATTRIBUTE))
                .thenComparingInt(each -> each.rank)
                .thenComparing(each -> !each.property.iri().startsWith(Names.CORE))
                .thenComparingInt(each -> each.line)
                .thenComparing(each -> each.property.iri());
    }

    boolean isFromSource() {
        return !roles.isEmpty();
    }

    void declare(Field.Role role, int position) {
        roles.add(role);
        rank = Math.min(rank, position);
    }

    void mention(int at) {
        line = Math.min(line, at);
    }

    void add(Declaration child, int position) {
        declare(child.attribute() ? Field.Role.ATTRIBUTE : Field.Role.ELEMENT, position);
        repeats |= child.max() > 1;
        ValueType text = child.content().model().text();
        if (text != null && child.content().isValue()) {
            add(text.definition());
            if (child.fixed() && child.fallback() != null) {
                listed.add(child.fallback());
            }
        } else {
            add(child.content().isAny() ? Datatype.UNTYPED : Datatype.NODE);
            contents.add(child.content());
        }
    }

    void add(XSSimpleTypeDefinition type) {
        add(ValueType.datatypeOf(type));
        listed.addAll(ValueType.strings(type.getLexicalEnumeration()));
        for (Object member : (List<?>) type.getMemberTypes()) {
            add((XSSimpleTypeDefinition) member);
        }
    }

    void add(Datatype datatype) {
        declared.add(datatype);
    }

    void add(Slot slot) {
        classes.addAll(slot.holds());
        required |= slot.least() > 0;
        slot.datatypes().forEach(this::demand);
        list(slot.values());
    }

    void demand(String datatype) {
        if (datatype.startsWith(Names.XSD_TYPES)) {
            demanded.add(Datatype.of(datatype));
        }
    }

    void list(Concept concept) {
        if (concept instanceof Concept.OneOf values) {
            values.terms().stream()
                    .filter(term -> !term.isBlank())
                    .forEach(term -> listed.add(term.isLiteral() ? term.getLiteralLexicalForm() : term.getURI()));
        } else if (concept instanceof Concept.All || concept instanceof Concept.Any) {
            concept.parts().forEach(this::list);
        }
    }

    Entry entry(int presence, Supplier<Layout> nested) {
        Set<Datatype> likely = new HashSet<>(demanded.isEmpty() ? declared : demanded);
        if (property.facts().tagged()) {
            likely.add(Datatype.tagged(""));
        } else if (likely.isEmpty() && !classes.isEmpty()) {
            likely.addAll(List.of(Datatype.NODE, Datatype.LINK));
        }
        Set<Datatype> possible = new HashSet<>(declared);
        if (likely.contains(Datatype.DATE) || property.iri().equals(Names.CORE + "timestamp")) {
            possible.add(Datatype.DATE_TIME);
        }
        if (likely.isEmpty()
                || likely.contains(Datatype.UNTYPED)
                || property.facts().tagged()) {
            possible.addAll(List.of(Datatype.UNTYPED, Datatype.STRING, Datatype.NODE, Datatype.LINK));
        }
        Map<Form, Integer> forms = new TreeMap<>(Form.ORDER);
        for (Field.Role role : roles.isEmpty() ? Set.of(Field.Role.ELEMENT) : roles) {
            possible.forEach(datatype ->
                    forms.put(new Form(role, datatype), datatype.equals(Datatype.DATE_TIME) ? 32 : POSSIBLE));
            likely.forEach(datatype -> forms.put(new Form(role, datatype), LIKELY));
        }
        if (roles.isEmpty() && likely.isEmpty()) {
            forms.put(new Form(Field.Role.ATTRIBUTE, Datatype.UNTYPED), 2 * POSSIBLE);
        }
        if (likely.stream().anyMatch(datatype -> datatype.kind() == Datatype.Kind.BOOLEAN)) {
            listed.addAll(List.of("false", "true"));
        }
        int repetition = repeats ? 24 : isFromSource() || property.facts().functional() ? 1 : 10;
        return new Entry(
                property,
                presence,
                repetition,
                forms.entrySet().stream()
                        .map(form -> Map.entry(form.getKey(), form.getValue()))
                        .toList(),
                Vocabulary.sorted(listed.stream()),
                nested);
    }
}
