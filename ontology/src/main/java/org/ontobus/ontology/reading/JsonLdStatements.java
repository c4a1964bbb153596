package org.ontobus.ontology.reading;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Footprint;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Json;
import org.ontobus.ontology.syntax.JsonContext;
import org.ontobus.ontology.syntax.JsonContext.Beyond;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.RdfInput;
import org.ontobus.ontology.syntax.RdfInput.Statement;
import org.ontobus.ontology.syntax.UndefinedKeys;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Shape;

/**
 * Turns ordinary JSON-LD into statements. Unlike a JSON-LD processor it keeps lines, the order of keys, repeated values
 * and the digits of numbers, and takes no time over a loaded context. Anything else is {@link Beyond} it.
 */
final class JsonLdStatements {
    private static final int MAX_TERMS = 1_000_000;

    private final Reading reading;
    private final JsonKeys keys;
    private final @Nullable String typeTerm;
    private final List<Statement> statements = new ArrayList<>();
    private final List<Problem> warnings = new ArrayList<>();
    private final List<Problem> violations = new ArrayList<>();
    private final Set<Node> described = new HashSet<>();
    private final IdentityHashMap<Statement, Integer> ranks = new IdentityHashMap<>();
    private final Set<JsonContext> met = new HashSet<>();
    private long termsMet;
    private int blanks;

    /**
     * {@code typeTerm} is the type whose {@code ob:context} a plain object is read by, or null for JSON-LD proper. With
     * it, what the context leaves undefined goes by its plain name, where JSON-LD would drop it.
     */
    JsonLdStatements(Reading reading, JsonKeys keys, @Nullable String typeTerm) {
        this.reading = reading;
        this.keys = keys;
        this.typeTerm = typeTerm;
    }

    RdfInput read(Json document, JsonContext context, EventType expected) {
        for (Json each : document.items()) {
            if (!each.isObject()) {
                throw new Beyond();
            }
            new Description(each, context, expected.shape(), null).describe();
        }
        warnings.forEach(reading.report()::warn);
        violations.forEach(problem -> reading.violation(problem, problem.line()));
        // As in other plain JSON, the order of keys must not make another event of a repeat.
        statements.sort(Comparator.comparing(statement -> ranks.getOrDefault(statement, -1)));
        return RdfInput.of(statements);
    }

    /** A scoped context is worked out anew under each other context, which a document could ask for without end. */
    private JsonContext counted(JsonContext context, Json at) {
        if (met.add(context) && (termsMet += context.size()) > MAX_TERMS) {
            throw new RefusedException(
                    Problem.of(Code.TOO_LARGE, "the scoped contexts come to more than " + MAX_TERMS + " terms")
                            .at(at.line()));
        }
        return context;
    }

    /** One object: a node, a value or a set. */
    private final class Description {
        private final Json object;
        private final @Nullable Description parent;
        /** A context that a type brings does not reach the nodes within. */
        private final JsonContext inherited;

        private final Map<String, Json> keywords = new HashMap<>();
        private final List<String> types = new ArrayList<>();
        private JsonContext context;
        private Shape shape;
        private String namespace;
        private @Nullable Node subject;
        private boolean first;

        Description(Json object, JsonContext around, Shape shape, @Nullable Description parent) {
            Json local = object.get("@context");
            this.object = object;
            this.parent = parent;
            this.inherited = local == null ? around : counted(around.with(local), local);
            this.context = inherited;
            this.shape = shape;
            this.namespace = parent != null ? parent.namespace : typeTerm == null ? "" : Names.stemOf(typeTerm);
            findKeywords();
            Json stated = keywords.get("@type");
            if (stated != null && !keywords.containsKey("@value")) {
                findTypes(stated);
            }
            if (parent == null && typeTerm != null && types.isEmpty()) {
                types.add(typeTerm);
            }
            EventType type = types.isEmpty() ? null : reading.ontology.typeWithIri(types.get(0));
            if (type != null && (parent == null || shape.members().isEmpty())) {
                this.shape = type.shape();
            }
        }

        private void findKeywords() {
            keywords.clear();
            for (Json entry : object.children()) {
                String name = context.name(entry.key());
                if (name != null
                        && name.startsWith("@")
                        && !name.equals("@nest")
                        && keywords.put(name, entry) != null) {
                    throw new Beyond();
                }
            }
        }

        private void findTypes(Json stated) {
            for (Json each : stated.items()) {
                String iri = inherited.name(JsonContext.string(each));
                boolean byName = typeTerm != null
                        && (iri == null
                                || (reading.ontology.typeWithIri(iri) == null
                                        && !reading.ontology
                                                .typeNames()
                                                .candidates(each.text())
                                                .isEmpty()));
                types.add(
                        byName
                                ? JsonTypes.named(
                                        each,
                                        reading,
                                        requireNonNull(reading.ontology.typeWithIri(requireNonNull(typeTerm))))
                                : iri != null ? iri : inherited.id(each.text()));
            }
            for (String name : stated.items().stream().map(Json::text).sorted().toList()) {
                JsonContext.Term term = inherited.term(name);
                context = term == null ? context : counted(term.scope(context), stated);
            }
            if (!context.equals(inherited)) {
                findKeywords();
            }
        }

        private Node subject() {
            if (subject == null) {
                Json id = keywords.get("@id");
                // A feed's own identifier is often a number.
                boolean number = typeTerm != null && id != null && id.kind() == Json.Kind.NUMBER;
                subject = id == null
                        ? NodeFactory.createBlankNode(Integer.toString(++blanks))
                        : JsonLdValues.resource(context.id(number ? id.text() : JsonContext.string(id)));
            }
            return subject;
        }

        void describe() {
            Json graph = keywords.get("@graph");
            if (graph != null
                    && parent == null
                    && typeTerm == null
                    && object.children().size() == (keywords.containsKey("@context") ? 2 : 1)) {
                for (Json each : graph.items()) {
                    if (!each.isObject()) {
                        throw new Beyond();
                    }
                    new Description(each, context, shape, null).describe();
                }
                return;
            }
            first = object.children().size() > 1 || !keywords.containsKey("@id");
            first = first && described.add(subject());
            types.forEach(type -> statements.add(
                    new Statement(subject(), Property.TYPE.iri(), JsonLdValues.resource(type), object.line())));
            entries(object, true);
        }

        private void entries(Json holder, boolean own) {
            for (Json entry : holder.children()) {
                String name = context.name(entry.key());
                if (name == null && typeTerm != null) {
                    JsonKeys.Slot slot = keys.at(shape, Content.ANY, true).get(entry.key());
                    name = (slot != null ? slot.member().property() : keys.undeclared(entry.key(), namespace)).iri();
                }
                if (name == null) {
                    warnings.add(UndefinedKeys.problem(entry.key(), entry.line()));
                } else if (name.equals("@nest")) {
                    nest(entry);
                } else if (name.startsWith("_:")
                        || (name.startsWith("@")
                                && !(own && (name.equals("@id") || name.equals("@type") || name.equals("@context"))))) {
                    throw new Beyond();
                } else if (!name.isEmpty() && !name.startsWith("@")) {
                    property(name, entry);
                }
            }
        }

        private void nest(Json entry) {
            JsonContext.Term term = context.term(entry.key());
            for (Json each : entry.items()) {
                if (!(each.isObject() || each.isNull())
                        || (term != null && !term.scope(context).equals(context))) {
                    throw new Beyond();
                }
                entries(each, false);
            }
        }

        private void property(String iri, Json entry) {
            JsonContext.Term term = context.term(entry.key());
            Member member = shape.memberOrUndeclared(reading.ontology.property(iri));
            if (term == null || !term.isLanguageMap() || !entry.isObject()) {
                values(iri, member, term, entry.key(), entry);
                if (typeTerm != null
                        && entry.isArray()
                        && entry.children().size() > 1
                        && !member.repeats()
                        && member.declaration() == null) {
                    violations.add(Problem.of(Code.TOO_MANY, entry.key() + " occurs too often")
                            .withAllowed("at most 1")
                            .at(entry.line()));
                }
                return;
            }
            for (Json translations : entry.children()) {
                for (Json each : translations.items()) {
                    if (!each.isNull()) {
                        statements.add(new Statement(
                                subject(),
                                iri,
                                JsonLdValues.text(each, translations.key().equals("@none") ? "" : translations.key()),
                                each.line()));
                    }
                }
            }
        }

        private void values(String iri, Member member, JsonContext.@Nullable Term term, String key, Json value) {
            boolean repeats = first && member.repeats();
            if (value.isArray()) {
                for (Json each : value.children()) {
                    // JSON-LD flattens an array within an array, which plain JSON never means.
                    boolean nested = typeTerm != null && each.isArray();
                    values(
                            iri,
                            member,
                            term,
                            key,
                            nested
                                    ? Json.object(
                                            "",
                                            List.of(new Json(
                                                    Json.Kind.ARRAY, JsonTree.ITEM, "", each.children(), each.line())),
                                            each.line())
                                    : each);
                }
            } else if (value.isObject()) {
                boolean leaf = value.children().stream()
                        .map(entry -> context.name(entry.key()))
                        .anyMatch(name -> "@value".equals(name)
                                || ("@id".equals(name) && value.children().size() == 1));
                JsonContext around = leaf ? context : inherited;
                Description inner = new Description(
                        value, term == null ? around : counted(term.scope(around), value), member.shape(), this);
                if (inner.keywords.containsKey("@value")) {
                    add(
                            new Statement(
                                    subject(),
                                    iri,
                                    JsonLdValues.literal(value, inner.keywords, inner.context, member),
                                    value.line(),
                                    repeats),
                            member);
                } else {
                    if (typeTerm != null && !leaf && member.shape().isValue() && member.declaration() == null) {
                        violations.add(
                                Problem.of(Code.BAD_VALUE, "an object or array stands in place of the value of " + key)
                                        .at(value.line()));
                    }
                    add(new Statement(subject(), iri, inner.subject(), value.line()), member);
                    inner.describe();
                }
            } else if (!value.isNull()) {
                JsonContext scope = term == null ? context : counted(term.scope(context), value);
                add(
                        new Statement(
                                subject(),
                                iri,
                                JsonLdValues.coerced(value, scope, scope.term(key), member, typeTerm != null),
                                value.line(),
                                repeats),
                        member);
            }
        }

        private void add(Statement statement, Member member) {
            reading.footprint()
                    .add(
                            Footprint.VALUE
                                    + statement.predicate().length()
                                    + (statement.object().isURI()
                                            ? statement.object().getURI().length()
                                            : 0L),
                            statement.line());
            statements.add(statement);
            if (typeTerm != null) {
                JsonKeys.Slot slot =
                        keys.at(shape, Content.ANY, true).get(member.property().iri());
                ranks.put(statement, slot == null ? Integer.MAX_VALUE : slot.rank());
            }
        }
    }
}
