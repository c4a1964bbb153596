package org.ontobus.broker.local;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Escapes;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.TypeNames;

/**
 * What a subscription is for, in the words of a URL or a JSON body. Each part may be empty.
 *
 * @param query a continuous query, whose rows are wanted in place of a type's events
 * @param selector as in JMS, with any options
 * @param filter an XPath, which the selector could also hold as {@code ob_xpath}
 * @param format which the selector could also hold as {@code ob_format}
 */
public record Selection(String type, String channel, String query, String selector, String filter, String format) {
    /** The topic of a type, which may also be named by its IRI, and a channel. */
    public static String topic(Ontology ontology, String type, String channel) {
        if (type.isEmpty() && channel.isEmpty()) {
            return "events";
        }
        EventType meant = type.isEmpty() ? ontology.baseEvent() : ontology.type(type);
        String name = !type.isEmpty() && type.indexOf('.') < 0
                ? type
                : nameInTopics(ontology, meant)
                        .orElseThrow(() -> new RefusedException(Problem.of(
                                        Code.BAD_TOPIC,
                                        "the type has no name of its own without a full stop; declare a prefix for it")
                                .withFound(type)));
        return "events." + name + (channel.isEmpty() ? "" : "." + channel);
    }

    /** The shortest name that means this type alone, and can be a segment of a topic. */
    public static Optional<String> nameInTopics(Ontology ontology, EventType type) {
        TypeNames names = ontology.typeSystem().typeNames();
        return type.terms().stream()
                .flatMap(term -> Stream.of(
                                Stream.of(Names.localName(term)),
                                names.prefixes().stream().map(prefix -> prefix + ":" + Names.localName(term)),
                                Stream.of(term))
                        .flatMap(Function.identity()))
                .filter(name -> name.indexOf('.') < 0)
                .filter(name ->
                        !names.candidates(name).isEmpty() && type.terms().containsAll(names.candidates(name)))
                .findFirst();
    }

    public String topic(Ontology ontology) {
        if (query.isEmpty()) {
            return topic(ontology, type, channel);
        } else if (!type.isEmpty() || !channel.isEmpty()) {
            throw new RefusedException(Code.MALFORMED, "give either a query, or a type and a channel");
        }
        return "queries." + query;
    }

    /** All its terms as one selector. */
    public String wholeSelector() {
        List<String> terms = new ArrayList<>();
        if (!filter.isBlank()) {
            terms.add("ob_xpath = " + Escapes.singleQuoted(filter));
        }
        if (!format.isEmpty()) {
            terms.add("ob_format = '" + Format.named(format) + "'");
        }
        if (!selector.isBlank()) {
            // It comes first, so that a mistake in it keeps its line. The break ends a comment.
            terms.add(0, terms.isEmpty() ? selector : "(" + selector + (selector.contains("--") ? "\n)" : ")"));
        }
        return String.join(" AND ", terms);
    }
}
