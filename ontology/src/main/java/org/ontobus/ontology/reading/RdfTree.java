package org.ontobus.ontology.reading;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.jena.graph.Node;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.events.Subject;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.RdfInput;
import org.ontobus.ontology.syntax.RdfInput.Statement;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Shape;

/** Unfolds the part of a graph that an event points to into a tree. A cycle is closed by a link. */
final class RdfTree {
    /** A node is unfolded under each path to it, which a dense graph would make endless. */
    private static final int FIELDS_PER_STATEMENT = 8;

    private static final int SPARE_FIELDS = 10_000;

    private final Reading reading;
    private final Values values;
    private final Map<Node, List<Statement>> bySubject;
    private final Set<Node> events;
    private final Supplier<UUID> ids;
    private final long budget;
    private final boolean exactLiterals;
    private final Set<Node> read = new HashSet<>();
    private final Set<Node> onPath = new HashSet<>();
    private final Map<Node, String> irisInEvent = new HashMap<>();
    private @Nullable String documentIri;
    private long made;

    RdfTree(
            Reading reading,
            Map<Node, List<Statement>> bySubject,
            Set<Node> events,
            RdfInput input,
            Supplier<UUID> ids) {
        this.exactLiterals = input.hasExactLiterals();
        this.reading = reading;
        this.values = new Values(reading);
        this.bySubject = bySubject;
        this.events = events;
        this.ids = ids;
        this.budget = (long) input.statements().size() * FIELDS_PER_STATEMENT + SPARE_FIELDS;
    }

    boolean hasRead(Node subject) {
        return read.contains(subject);
    }

    /** A relative IRI means something only in its document, so it goes under a new UUID that stands for that. */
    String iri(String written) {
        if (!written.startsWith(RdfInput.BASE)) {
            return Names.hasScheme(written) ? Names.escape(written) : iri(RdfInput.BASE + written);
        }
        documentIri = documentIri == null ? "urn:uuid:" + ids.get() : documentIri;
        String rest = written.substring(RdfInput.BASE.length());
        return rest.isEmpty()
                ? documentIri
                : documentIri + "#" + Names.fragment(rest.substring(rest.startsWith("#") ? 1 : 0));
    }

    Field root(Node subject, String term) {
        EventType type = requireNonNull(reading.ontology.typeWithIri(term));
        Declaration source = reading.ontology.source(term);
        reading.beginEvent(type);
        irisInEvent.clear();
        irisInEvent.put(subject, "#");
        reading.enter(type.name(), 0);
        Field root = Field.node(
                type.element(),
                "",
                new Unfolding(subject, source, type.shape(), "#", type).fields(),
                about(subject).get(0).line());
        reading.leave();
        return root;
    }

    private List<Statement> about(Node subject) {
        return bySubject.getOrDefault(subject, List.of());
    }

    /** What the node is held to: its declared content, or the variant of it that its type names. */
    private Content contentOf(Declaration declaration, Node node) {
        Content declared = declaration.content();
        if (declared.variants().isEmpty()) {
            return declared;
        }
        return about(node).stream()
                .filter(statement -> statement.predicate().equals(Property.TYPE.iri())
                        && statement.object().isURI())
                .map(typing -> declared.variant(typing.object().getURI()))
                .filter(variant -> variant != null && !variant.equals(declared))
                .findFirst()
                .orElse(declared);
    }

    /** A blank node that only wraps a value stands for the value. */
    private Node unwrapped(Node object) {
        List<Statement> about = object.isBlank() ? about(object) : List.of();
        if (about.size() == 1
                && about.get(0).predicate().equals(Property.VALUE.iri())
                && about.get(0).object().isLiteral()) {
            read.add(object);
            return about.get(0).object();
        }
        return object;
    }

    private Field literal(Property property, Node literal, @Nullable Declaration declaration, int line) {
        Field.Role role = property.equals(Property.VALUE)
                ? Field.Role.TEXT
                : declaration != null && declaration.attribute() ? Field.Role.ATTRIBUTE : Field.Role.ELEMENT;
        String lexical = literal.getLiteralLexicalForm();
        String language = literal.getLiteralLanguage();
        Datatype stated =
                language.isEmpty() ? Datatype.of(iri(literal.getLiteralDatatypeURI())) : Datatype.tagged(language);
        ValueType declared =
                declaration == null ? null : declaration.content().model().text();
        if (declaration != null && declared != null) {
            Field field = values.declared(
                    property, role, declaration, declared, Values.lexicalFor(declared, stated, lexical), line);
            return language.isEmpty() || !field.datatype().isPlain()
                    ? field
                    : Field.value(property, role, stated, lexical, line);
        }
        ValueType own = stated.isPlain() ? null : ValueType.builtIn(stated.iri());
        if (own != null && stated.kind() != Datatype.Kind.STRING) {
            Field field = values.typed(property, role, own, Values.lexicalFor(own, stated, lexical), line);
            if (field.datatype().kind() == Datatype.Kind.UNTYPED) {
                // An ill-formed literal is still of its datatype, but has no value to compare or to write as a number.
                return Field.value(property, role, new Datatype(Datatype.Kind.STRING, stated.iri(), ""), lexical, line);
            }
            return field.datatype().equals(own.datatype())
                    ? Field.value(property, role, stated, field.lexical(), line)
                    : field;
        }
        return Field.value(property, role, stated.isPlain() ? Datatype.UNTYPED : stated, lexical, line);
    }

    /** The statements about one subject, becoming fields. */
    private final class Unfolding {
        private final Node subject;
        private final @Nullable Declaration declaration;
        private final Content content;
        private final Shape shape;
        private final String position;
        private final @Nullable EventType type;
        private final Occurrences occurrences;
        private final Map<String, Integer> positions = new HashMap<>();
        private final Set<Property> given = new HashSet<>();

        Unfolding(
                Node subject,
                @Nullable Declaration declaration,
                Shape shape,
                String position,
                @Nullable EventType type) {
            this.subject = subject;
            this.declaration = declaration;
            this.content = declaration == null ? Content.ANY : contentOf(declaration, subject);
            this.shape = shape;
            this.position = position;
            this.type = type;
            this.occurrences = new Occurrences(reading, content);
        }

        List<Field> fields() {
            List<Statement> about = about(subject);
            int line = about.isEmpty() ? 0 : about.get(0).line();
            reading.checkDepth(line);
            read.add(subject);
            onPath.add(subject);
            List<Field> fields = new ArrayList<>();
            Set<List<Object>> seen = new HashSet<>();
            for (Statement statement : SchemaOrder.byPosition(about)) {
                Property property = reading.ontology.property(iri(statement.predicate()));
                Node object = unwrapped(statement.object());
                if (!seen.add(List.of(property, object)) && !statement.counts()) {
                    continue;
                }
                if (namesVariant(property, object)) {
                    fields.add(
                            0,
                            Field.value(
                                    property, Field.Role.ATTRIBUTE, Datatype.LINK, object.getURI(), statement.line()));
                } else if (property.equals(Property.NIL) && object.isURI()) {
                    fields.add(nil(object, statement.line()));
                } else if (!isImplied(property, object)) {
                    fields.add(field(property, object, statement.line()));
                }
            }
            onPath.remove(subject);
            boolean nil = declaration != null
                    && declaration.nillable()
                    && fields.stream().allMatch(field -> field.role() == Field.Role.ATTRIBUTE);
            occurrences.checkChoices(line);
            for (Declaration absent : nil ? List.<Declaration>of() : occurrences.allowForGraph()) {
                fields.add(Field.value(
                        reading.ontology.property(absent.iri()), Field.Role.ELEMENT, Datatype.NIL, "", line));
            }
            occurrences.checkRequired(line, !nil);
            return values.withInferred(SchemaOrder.of(fields, content, reading.ontology), shape, line);
        }

        private Field nil(Node term, int line) {
            Property property = reading.ontology.property(iri(term.getURI()));
            Declaration child = enter(property, term, 0, line);
            if (child != null && !child.nillable()) {
                reading.violation(Problem.of(Code.BAD_VALUE, "the schema allows no nil here"), line);
            }
            reading.leave();
            return Field.value(property, Field.Role.ELEMENT, Datatype.NIL, "", line);
        }

        /** Whether the statement is what {@code xsi:type} says in XML. */
        private boolean namesVariant(Property property, Node object) {
            return declaration != null
                    && !content.equals(declaration.content())
                    && property.equals(Property.TYPE)
                    && object.isURI()
                    && content.equals(content.variant(object.getURI()));
        }

        /** Where an attribute and an element have one name: a node is the element, and so is a required one's only value. */
        private boolean fits(int index, Node object) {
            Declaration child = content.children().get(index);
            Declaration element = child.attribute() ? content.child(child.name(), child.iri(), false) : null;
            if (element == null || element.attribute() || occurrences.isFull(index)) {
                return true;
            }
            List<String> stated =
                    about(subject).stream().map(Statement::predicate).toList();
            int[] others = content.children().stream()
                    .mapToInt(each -> !each.iri().equals(child.iri()) && stated.contains(each.iri()) ? 1 : 0)
                    .toArray();
            List<Integer> missing = new ArrayList<>();
            content.model().required().check(others, missing::addAll);
            boolean needed = element.content().isValue()
                    && missing.contains(content.children().indexOf(element))
                    && !missing.contains(index);
            return object.isLiteral() && !(needed && Collections.frequency(stated, child.iri()) == 1);
        }

        private boolean isImplied(Property property, Node object) {
            EventType stated = type != null && property.equals(Property.TYPE) && object.isURI()
                    ? reading.ontology.typeWithIri(object.getURI())
                    : null;
            return type != null && stated != null && type.isA(stated);
        }

        private Field field(Property property, Node object, int line) {
            if (++made > 2 * budget) {
                throw new RefusedException(
                        Problem.of(Code.TOO_LARGE, "the events share too much of the graph; send them apart")
                                .at(line));
            }
            int place = positions.merge(property.name(), 1, Integer::sum);
            Declaration child = enter(property, object, place, line);
            Member member = shape.memberOrUndeclared(property);
            Field field;
            if (!object.isLiteral()) {
                field = resource(member, object, child, place, line);
            } else if (property.equals(Property.VALUE)) {
                field = literal(property, object, declaration, line);
            } else if (child != null
                    && !child.content().isValue()
                    && !child.content().isAny()) {
                field = wrapped(property, object, child, place, line);
            } else {
                field = literal(property, object, child, line);
                if (child == null && isWildAttribute(property)) {
                    field = Field.value(property, Field.Role.ATTRIBUTE, field.datatype(), field.lexical(), line);
                }
            }
            if (child == null && !member.repeats() && !given.add(property)) {
                reading.irregular(
                        Problem.of(Code.TOO_MANY, property.name() + " has one value by its schemas, but here more"),
                        line);
            }
            // A shape's datatype types what could not say its own, and judges the rest as it stands.
            boolean exact = exactLiterals
                    && child == null
                    && property.facts().range() == null
                    && shape.demanded(property) != null;
            field = exact ? field : values.shared(field, shape, line);
            reading.leave();
            return field;
        }

        private @Nullable Declaration enter(Property property, Node object, int place, int line) {
            int index = occurrences.indexOf(property, each -> fits(each, object));
            if (index >= 0
                    && occurrences.isFull(index)
                    && content.admits(content.children().get(index).namespace(), false)) {
                index = -1;
            }
            boolean besideValue = index >= 0
                    && contentOf(content.children().get(index), object).isValue()
                    && !about(object).isEmpty();
            if (index >= 0 && !besideValue) {
                return occurrences.enter(index, line);
            }
            reading.enter(property.name(), place);
            boolean anywhere = property.equals(Property.TYPE)
                    || property.equals(Property.VALUE)
                    || property.namespace().equals(org.apache.jena.vocabulary.RDFS.getURI())
                    || reading.ontology.placeless().contains(property);
            if (besideValue
                    || (!anywhere && shape.member(property) == null && shape.openness() == Shape.Openness.CLOSED)) {
                occurrences.undeclared(property.name(), shape, line);
            }
            return null;
        }

        /** A graph does not say which of a wildcard's values were attributes. Those were that cannot have been elements. */
        private boolean isWildAttribute(Property property) {
            if (content.admittedNamespace(property.namespace(), true) == null || shape.member(property) != null) {
                return false;
            }
            return content.admittedNamespace(property.namespace(), false) == null
                    || reading.ontology.typeNames().candidates(property.name()).stream()
                            .map(reading.ontology::source)
                            .filter(Objects::nonNull)
                            .filter(global -> global.namespace().isEmpty()
                                    ? property.namespace().startsWith(Names.NO_NAMESPACE)
                                    : global.iri().equals(property.iri()))
                            .anyMatch(global -> global.content().model().text() == null
                                    && !global.content().model().mixed());
        }

        /** The schema has attributes beside this value, so it is a node even where it has none. */
        private Field wrapped(Property property, Node literal, Declaration child, int place, int line) {
            if (child.content().model().text() == null
                    && !child.content().model().mixed()) {
                reading.violation(
                        Problem.of(Code.BAD_VALUE, "a value stands in place of a node")
                                .withFound(literal.getLiteralLexicalForm()),
                        line);
            }
            new Occurrences(reading, child.content()).checkRequired(line, true);
            return Field.node(
                    property,
                    positionOf(property, place),
                    List.of(literal(Property.VALUE, literal, child, line)),
                    line);
        }

        private String positionOf(Property property, int place) {
            return position + (position.length() > 1 ? ":" : "") + Subject.step(property, place);
        }

        private Field resource(Member member, Node object, @Nullable Declaration child, int place, int line) {
            Property property = member.property();
            ValueType value = child != null && contentOf(child, object).isValue()
                    ? child.content().model().text()
                    : null;
            if (child != null && value != null) {
                return values.declared(
                        property, Field.Role.ELEMENT, child, value, object.isURI() ? iri(object.getURI()) : "", line);
            }
            boolean again = irisInEvent.containsKey(object);
            String path = positionOf(property, place);
            String iri = irisInEvent.computeIfAbsent(object, unused -> object.isURI() ? iri(object.getURI()) : path);
            boolean described = object.isBlank() || !about(object).isEmpty() || child != null;
            if (!described || onPath.contains(object) || events.contains(object) || (again && made > budget)) {
                return Field.value(property, Field.Role.ELEMENT, Datatype.LINK, iri, line);
            }
            return Field.node(property, iri, new Unfolding(object, child, member.shape(), path, null).fields(), line);
        }
    }
}
