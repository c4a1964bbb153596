package org.ontobus.ontology.reading;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Json;
import org.ontobus.ontology.syntax.JsonContext;
import org.ontobus.ontology.syntax.RdfInput;
import org.ontobus.ontology.syntax.Syntax;
import org.ontobus.ontology.types.EventType;

/** Finds the events of a JSON document, and tells plain JSON, JSON-LD and CloudEvents apart. Used by one thread. */
final class JsonEvents {
    /** After this many refused values, a file is of the wrong kind altogether. */
    private static final int MAX_REFUSED = 50;

    private final JsonPlan plan;
    private final Reading reading;
    private final Supplier<UUID> ids;

    JsonEvents(JsonPlan plan, Reading reading, Supplier<UUID> ids) {
        this.plan = plan;
        this.reading = reading;
        this.ids = ids;
    }

    /** Reads each value at the top, or item of an array there, by itself, so that all the bad lines are reported. */
    Documents.Parsed document(List<Json> top, @Nullable Syntax stated, EventType expected, CloudEvents cloud) {
        List<Json> units = top.size() == 1 && !top.get(0).isArray()
                ? top
                : top.stream().flatMap(value -> units(value).stream()).toList();
        if (units.isEmpty()) {
            throw new RefusedException(Problem.of(Code.MISSING, "the array holds no event")
                    .at(top.get(0).line()));
        }
        boolean enveloped = stated == Syntax.CLOUD_EVENT || stated == Syntax.CLOUD_EVENTS;
        List<Draft> drafts = new ArrayList<>();
        int refused = 0;
        for (Json unit : units) {
            int depth = reading.depth();
            try {
                drafts.addAll(
                        enveloped || CloudEvents.isOne(unit, expected)
                                ? cloud.read(unit, expected)
                                : events(unit, null, expected));
            } catch (RefusedException e) {
                e.problems()
                        .forEach(problem ->
                                reading.report().error(problem.line() == 0 ? problem.at(unit.line()) : problem));
                if (++refused == MAX_REFUSED) {
                    break;
                }
                while (reading.depth() > depth) {
                    reading.leave();
                }
            }
        }
        reading.report().refuseOnErrors();
        Json first = units.get(0);
        Syntax syntax = top.size() > 1 || stated == Syntax.JSON_LINES
                ? Syntax.JSON_LINES
                : CloudEvents.isOne(first, expected)
                        ? top.get(0).isArray() ? Syntax.CLOUD_EVENTS : Syntax.CLOUD_EVENT
                        : isLinkedData(first) ? Syntax.JSON_LD : Syntax.JSON;
        return new Documents.Parsed(drafts, syntax);
    }

    /** An array of JSON-LD is one graph, whose nodes may point to each other; any other is a batch. */
    List<Json> units(Json value) {
        return value.isArray() && !value.children().isEmpty() && isLinkedData(value) ? List.of(value) : value.items();
    }

    /** {@code given} is the class that an envelope says it is of. */
    List<Draft> events(Json value, @Nullable String given, EventType expected) {
        if (isLinkedData(value)) {
            return linkedData(value, null, given == null ? expected : type(given));
        }
        if (!value.isObject()) {
            throw new RefusedException(Problem.of(Code.MALFORMED, "an event in JSON is an object")
                    .withFound(value.isString() ? value.text() : value.toString())
                    .at(value.line()));
        }
        Json stated = value.get("@type");
        if (stated != null && !stated.isNull()) {
            return typed(value, JsonTypes.named(stated, reading, expected), expected);
        }
        EventType known = given == null ? expected : type(given);
        if (isWrapper(value, known)) {
            Json entry = value.children().get(0);
            String term = JsonTypes.named(Json.string("", entry.key(), entry.line()), reading, known);
            return entry.items().stream()
                    .flatMap(item -> (item.get("@type") == null
                                    ? typed(item, term, expected)
                                    : events(item, null, expected))
                            .stream())
                    .toList();
        }
        if (given == null && expected.equals(reading.ontology.baseEvent()) && plan.context(expected) == null) {
            throw JsonTypes.untyped(value, reading.ontology);
        }
        return typed(value, given == null ? expected.iri() : given, expected);
    }

    private List<Draft> typed(Json object, String term, EventType expected) {
        EventType type = type(term);
        reading.checkExpected(type, expected, object.line());
        JsonPlan.Bound bound = plan.context(type);
        if (bound == null) {
            return List.of(new JsonTree(reading, plan.keys).event(object, term));
        }
        reading.beginEvent(type);
        // The context was written for one of the type's names, and that one's schema binds the object.
        String named = term.equals(type.iri()) && type.terms().contains(bound.term()) ? bound.term() : term;
        return linkedData(object, new JsonPlan.Bound(named, bound.file()), type);
    }

    /** Converters from XML put the root element's name around its content. */
    private boolean isWrapper(Json object, EventType known) {
        Json entry = object.children().size() == 1 ? object.children().get(0) : null;
        return entry != null
                && !entry.items().isEmpty()
                && entry.items().stream().allMatch(Json::isObject)
                && known.shape().named(entry.key()).isEmpty()
                && reading.ontology.typeNames().candidates(entry.key()).stream()
                        .anyMatch(term -> type(term).isA(known));
    }

    private List<Draft> linkedData(Json document, JsonPlan.@Nullable Bound bound, EventType expected) {
        RdfInput input;
        try {
            input = bound == null
                    ? new JsonLdStatements(reading, plan.keys, null).read(document, plan.empty, expected)
                    : new JsonLdStatements(reading, plan.keys, bound.term())
                            .read(document, plan.empty.withFile(bound.file()), expected);
        } catch (JsonContext.Beyond e) {
            Json whole = document;
            if (bound != null) {
                whole = document.with(plan.files.context(bound.file()));
                whole = document.get("@type") == null
                        ? whole
                        : whole.with(Json.string("@type", bound.term(), document.line()));
            }
            input = RdfInput.jsonLd(whole, plan.files, reading.limits, reading.report()::warn);
        }
        return RdfEvents.read(input, reading, expected, ids);
    }

    /** With a context, or in expanded form, where every key is a keyword or an IRI. */
    private static boolean isLinkedData(Json value) {
        if (value.isArray()) {
            return value.children().stream().anyMatch(item -> item.isObject() && isLinkedData(item))
                    && value.children().stream()
                            .allMatch(item -> item.isObject() && (isLinkedData(item) || hasNoPlainKey(item)));
        }
        if (value.get("@context") != null || value.get("@graph") != null) {
            return true;
        }
        return hasNoPlainKey(value)
                && value.children().stream().anyMatch(entry -> !entry.key().startsWith("@") || entry.isArray());
    }

    private static boolean hasNoPlainKey(Json object) {
        for (Json entry : object.children()) {
            if (!entry.key().startsWith("@") && !JsonKeys.isIri(entry.key())) {
                return false;
            }
        }
        return true;
    }

    private EventType type(String term) {
        return requireNonNull(reading.ontology.typeWithIri(term));
    }
}
