package org.ontobus.ontology.reading;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Json;
import org.ontobus.ontology.syntax.JsonContext;
import org.ontobus.ontology.syntax.JsonContext.Beyond;
import org.ontobus.ontology.syntax.Literals;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Times;
import org.ontobus.ontology.types.Member;

/** The RDF terms that the values of JSON-LD stand for. */
final class JsonLdValues {
    private JsonLdValues() {}

    /** A bare string, number or boolean; {@code plain} is whether it follows the rules of plain JSON as well. */
    static Node coerced(Json value, JsonContext scope, JsonContext.@Nullable Term term, Member member, boolean plain) {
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
        if (member.isTime()) {
            return typed(Times.asDateTime(value.text()), type.isEmpty() ? Datatype.STRING.iri() : type);
        }
        if (plain && type.isEmpty() && JsonTree.isLink(member.property(), value)) {
            return resource(value.text());
        }
        return type.isEmpty() ? text(value, scope.language(term)) : typed(value.text(), type);
    }

    /** A value object, whose entries are given by the keywords that they stand for. */
    static Node literal(Json object, Map<String, Json> keywords, JsonContext context, Member member) {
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

    static Node resource(String iri) {
        return iri.startsWith("_:") ? NodeFactory.createBlankNode(iri) : NodeFactory.createURI(iri);
    }

    private static Node typed(String lexical, String datatype) {
        // The mapper's own way of making an unknown datatype would remember it for ever.
        return Literals.typed(lexical, datatype);
    }

    static Node text(Json value, String language) {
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
}
