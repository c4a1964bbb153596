package org.ontobus.subscription.domains;

import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.owl.Concept;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.types.Slot;
import org.ontobus.subscription.conditions.Numbers;

/**
 * The values that the fields at one place can have. It may allow too much, but never too little.
 *
 * @param kinds what they can be
 * @param texts their only texts, or null for any
 * @param numbers the only values of those that are numbers, or null for any
 * @param whole whether those numbers are all integers
 */
public record Allowed(
        Set<Kind> kinds,
        @Nullable Set<String> texts,
        @Nullable Set<Double> numbers,
        boolean whole) {
    static final Allowed ANY = new Allowed(EnumSet.allOf(Kind.class), null, null, false);
    static final Allowed NONE = new Allowed(Set.of(), Set.of(), Set.of(), true);

    /** Each value of these has one spelling, but for whitespace. */
    private static final Set<String> WORDS =
            Set.of("string", "normalizedString", "token", "language", "Name", "NCName", "NMTOKEN", "anyURI");

    /** By a source schema. */
    static Allowed by(Declaration declaration, Content content) {
        ValueType type = content.model().text();
        if (type == null || !type.isUniform()) {
            return ANY;
        }
        Allowed values = listing(type.datatype(), type.isList() ? List.of() : type.enumeration());
        Set<Kind> empties = EnumSet.noneOf(Kind.class);
        if (declaration.nillable()) {
            empties.addAll(List.of(Kind.NIL, Kind.NIL_NODE));
        }
        if (declaration.fallback() != null && !declaration.attribute()) {
            // Filters see the element as it was written, which is empty.
            Kind kind = Kind.of(type.datatype());
            empties.add(kind == Kind.NUMBER || kind == Kind.BOOLEAN ? Kind.BLANK : Kind.TEXT);
        }
        return empties.isEmpty() ? values : values.or(new Allowed(empties, Set.of(""), Set.of(), true));
    }

    /** By a SHACL shape. */
    static Allowed by(Slot slot) {
        List<Node> listed = listed(slot);
        Allowed allowed = slot.datatypes().isEmpty() ? ANY : NONE;
        for (String iri : slot.datatypes()) {
            allowed = allowed.or(listing(
                    Datatype.of(iri),
                    listed.stream().map(Node::getLiteralLexicalForm).toList()));
        }
        return allowed;
    }

    /** The literals of its {@code sh:in}. */
    static List<Node> listed(Slot slot) {
        return slot.values().parts().stream()
                .flatMap(part -> part instanceof Concept.OneOf list ? list.terms().stream() : Stream.<Node>empty())
                .toList();
    }

    /** Values of the datatype: those listed, or any if none are. */
    static Allowed listing(Datatype datatype, List<String> listed) {
        Kind kind = Kind.of(datatype);
        List<String> trimmed = listed.stream().map(Text::trim).toList();
        boolean spelled =
                datatype.isPlain() || (isWord(datatype) && trimmed.stream().noneMatch(value -> value.contains(" ")));
        boolean counted = kind == Kind.NUMBER && datatype.kind() != Datatype.Kind.FLOATING;
        return new Allowed(
                EnumSet.of(kind),
                spelled && !listed.isEmpty() ? new LinkedHashSet<>(trimmed) : null,
                kind != Kind.NUMBER
                        ? Set.of()
                        : counted && !listed.isEmpty()
                                ? trimmed.stream()
                                        .map(value -> Numbers.parse(value) + 0.0)
                                        .collect(Collectors.toCollection(LinkedHashSet::new))
                                : null,
                kind != Kind.NUMBER || datatype.kind() == Datatype.Kind.INTEGER);
    }

    static boolean isWord(Datatype datatype) {
        return datatype.iri().startsWith(Names.XSD_TYPES) && WORDS.contains(Names.localName(datatype.iri()));
    }

    Allowed or(Allowed other) {
        Set<Kind> either = EnumSet.noneOf(Kind.class);
        either.addAll(kinds);
        either.addAll(other.kinds);
        return new Allowed(either, union(texts, other.texts), union(numbers, other.numbers), whole && other.whole);
    }

    /** These once the shared ontology has converted them to its own datatypes, and held them to its own lists. */
    Allowed convertedTo(Allowed shared) {
        if (shared.equals(ANY)) {
            return this;
        }
        Set<Kind> converted = EnumSet.noneOf(Kind.class);
        converted.addAll(shared.kinds);
        // Converting a value can respell it, so only text that stays text keeps its list.
        boolean stays = Set.of(Kind.TEXT).containsAll(shared.kinds) && !kinds.contains(Kind.BLANK);
        Set<String> both = !stays || texts == null
                ? shared.texts
                : texts.stream()
                        .filter(text -> shared.texts == null || shared.texts.contains(text))
                        .collect(Collectors.toCollection(LinkedHashSet::new));
        Allowed values = new Allowed(converted, both, shared.numbers, shared.whole);
        Set<Kind> empties = EnumSet.of(Kind.NIL, Kind.NIL_NODE, Kind.BLANK, Kind.TEXT);
        empties.retainAll(kinds);
        if (kinds.size() == 1 && (texts == null || !texts.contains(""))) {
            return values;
        }
        empties.removeIf(kind -> kind == Kind.TEXT && !shared.kinds.contains(Kind.TIME));
        return values.or(new Allowed(empties, Set.of(""), Set.of(), true));
    }

    private static <T> @Nullable Set<T> union(@Nullable Set<T> one, @Nullable Set<T> other) {
        if (one == null || other == null) {
            return null;
        }
        Set<T> union = new LinkedHashSet<>(one);
        union.addAll(other);
        return union;
    }
}
