package org.ontobus.ontology.reading;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.jena.datatypes.BaseDatatype;
import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.datatypes.TypeMapper;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.problems.Code;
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
    private final Reading reading;
    private final JsonKeys keys;
    private final @Nullable String typeTerm;
    private final List<Statement> statements = new ArrayList<>();
    private final List<Problem> warnings = new ArrayList<>();
    private final Set<Node> described = new HashSet<>();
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
        return RdfInput.of(statements);
    }

    private Node resource(String iri) {
        return iri.startsWith("_:") ? NodeFactory.createBlankNode(iri) : NodeFactory.createURI(iri);
    }

    private static Node typed(String lexical, String datatype) {
        // The mapper's own way of making an unknown datatype would remember it for ever.
        RDFDatatype known = TypeMapper.getInstance().getTypeByName(datatype);
        return NodeFactory.createLiteralDT(lexical, known != null ? known : new BaseDatatype(datatype));
    }

    private static Node text(Json value, String language) {
        if (!language.isEmpty() && !JsonTree.isLanguage(language)) {
            throw new RefusedException(Problem.of(Code.BAD_VALUE, "this is no language tag")
                    .withFound(language)
                    .at(value.line()));
        }
        return language.isEmpty()
                ? NodeFactory.createLiteralString(JsonContext.string(value))
                : NodeFactory.createLiteralLang(JsonContext.string(value), language);
    }

    /** {@code datatype} is empty where JSON's own counts. */
    private static Node scalar(Json value, String datatype, Member member) {
        if (value.kind() != Json.Kind.NUMBER) {
            return typed(value.text(), datatype.isEmpty() ? JsonNumbers.BOOLEAN.iri() : datatype);
        }
        Datatype.Kind wanted = datatype.isEmpty()
                ? JsonNumbers.kindOf(member)
                : Datatype.of(datatype).kind();
        // JSON-LD takes 5.0 for an integer.
        String lexical = JsonNumbers.spelled(value.text(), wanted == null ? Datatype.Kind.INTEGER : wanted);
        return typed(
                lexical,
                !datatype.isEmpty()
                        ? datatype
                        : (JsonNumbers.isInteger(lexical) ? JsonNumbers.INTEGER : JsonNumbers.DOUBLE).iri());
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
            this.inherited = local == null ? around : around.with(local);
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
                context = term == null ? context : term.scope(context);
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
                        : resource(context.id(number ? id.text() : JsonContext.string(id)));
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
            types.forEach(type ->
                    statements.add(new Statement(subject(), Property.TYPE.iri(), resource(type), object.line())));
            entries(object, true);
        }

        private void entries(Json holder, boolean own) {
            for (Json entry : holder.children()) {
                String name = context.name(entry.key());
                if (name == null && typeTerm != null) {
                    JsonKeys.Slot slot = keys.at(shape, Content.ANY).get(entry.key());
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
                return;
            }
            for (Json translations : entry.children()) {
                for (Json each : translations.items()) {
                    if (!each.isNull()) {
                        statements.add(new Statement(
                                subject(),
                                iri,
                                text(each, translations.key().equals("@none") ? "" : translations.key()),
                                each.line()));
                    }
                }
            }
        }

        private void values(String iri, Member member, JsonContext.@Nullable Term term, String key, Json value) {
            boolean repeats = first && member.repeats();
            if (value.isArray()) {
                value.children().forEach(each -> values(iri, member, term, key, each));
            } else if (value.isObject()) {
                boolean leaf = value.children().stream()
                        .map(entry -> context.name(entry.key()))
                        .anyMatch(name -> "@value".equals(name)
                                || ("@id".equals(name) && value.children().size() == 1));
                JsonContext around = leaf ? context : inherited;
                Description inner =
                        new Description(value, term == null ? around : term.scope(around), member.shape(), this);
                if (inner.keywords.containsKey("@value")) {
                    statements.add(new Statement(subject(), iri, inner.literal(member), value.line(), repeats));
                } else {
                    statements.add(new Statement(subject(), iri, inner.subject(), value.line()));
                    inner.describe();
                }
            } else if (!value.isNull()) {
                JsonContext scope = term == null ? context : term.scope(context);
                statements.add(new Statement(
                        subject(), iri, coerced(value, scope, scope.term(key), member), value.line(), repeats));
            }
        }

        private Node coerced(Json value, JsonContext scope, JsonContext.@Nullable Term term, Member member) {
            String type = term == null ? "" : term.type();
            if (!value.isString()) {
                return scalar(value, type.startsWith("@") ? "" : type, member);
            }
            if (type.startsWith("@")) {
                String named = type.equals("@vocab") ? scope.name(value.text()) : null;
                if (named != null && (named.isEmpty() || named.startsWith("@"))) {
                    throw new Beyond();
                }
                return resource(named != null ? named : scope.id(value.text()));
            }
            return type.isEmpty() ? text(value, scope.language(term)) : typed(value.text(), type);
        }

        private Node literal(Member member) {
            Json value = requireNonNull(keywords.get("@value"));
            Json type = keywords.get("@type");
            Json language = keywords.get("@language");
            if (!value.isScalar()
                    || value.isNull()
                    || object.children().size() != (type == null && language == null ? 1 : 2)) {
                throw new Beyond();
            }
            if (type == null) {
                return value.isString() || language != null
                        ? text(value, language == null ? "" : JsonContext.string(language))
                        : scalar(value, "", member);
            }
            String datatype = context.name(JsonContext.string(type));
            if (datatype == null || !Names.hasScheme(datatype)) {
                throw new Beyond();
            }
            return scalar(value, datatype, member);
        }
    }
}
