package org.ontobus.ontology.reading;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.syntax.Json;
import org.ontobus.ontology.syntax.JsonInput;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Syntax;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.syntax.Times;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Shape;

/** Opens CloudEvents in their JSON format: the data is the event, and the attributes add to it. Used by one thread. */
final class CloudEvents {
    private static final String ATTRIBUTES = "urn:ontobus:cloudevents#";
    private static final List<String> REQUIRED = List.of("specversion", "id", "source", "type");
    private static final List<String> VERSIONS = List.of("1.0", "0.3");
    /** Each event of an envelope gets a copy of its attributes, up to this many times the largest document. */
    private static final int MAX_GROWTH = 4;

    private final Documents documents;
    private final JsonPlan plan;
    private final Reading reading;
    private final Supplier<UUID> ids;

    CloudEvents(Documents documents, JsonPlan plan, Reading reading, Supplier<UUID> ids) {
        this.documents = documents;
        this.plan = plan;
        this.reading = reading;
        this.ids = ids;
    }

    /** A type may itself have a {@code specversion}, and then its objects are not envelopes. */
    static boolean isOne(Json value, EventType expected) {
        return value.get("specversion") != null
                && value.get("@type") == null
                && expected.shape().named("specversion").isEmpty();
    }

    List<Draft> read(Json envelope, EventType expected) {
        check(envelope);
        Json name = requireNonNull(envelope.get("type"));
        String term = plan.cloudType(name.text());
        if (term == null
                && !reading.ontology.typeNames().candidates(name.text()).isEmpty()) {
            term = JsonTypes.named(name, reading, expected);
        }
        if (term != null) {
            reading.checkExpected(requireNonNull(reading.ontology.typeWithIri(term)), expected, name.line());
        }
        List<Draft> drafts = data(envelope, term, expected);
        List<Json> attributes = envelope.children().stream()
                .filter(entry -> !entry.key().equals("data") && !entry.key().equals("data_base64"))
                .sorted(Comparator.comparing(Json::key))
                .toList();
        Json all = Json.object("", attributes, envelope.line());
        if (drafts.size() > 1
                && (long) drafts.size() * all.toString().length() > (long) MAX_GROWTH * reading.limits.eventBytes()) {
            throw new RefusedException(
                    Code.TOO_LARGE, "too many events share these attributes; send them in several CloudEvents");
        }
        List<Draft> opened = new ArrayList<>(drafts.size());
        for (int i = 0; i < drafts.size(); i++) {
            opened.add(withAttributes(drafts.get(i), all, i));
        }
        return opened;
    }

    private static void check(Json envelope) {
        Report report = new Report();
        for (String name : REQUIRED) {
            if (attribute(envelope, name).isEmpty()) {
                report.error(Problem.of(Code.MISSING, "a CloudEvent's " + name + " is required, but missing")
                        .at(envelope.line()));
            }
        }
        for (Json entry : envelope.children()) {
            if (entry.key().equals("specversion") && !VERSIONS.contains(entry.text())) {
                report.error(Problem.of(Code.UNSUPPORTED, "this version of CloudEvents is not known")
                        .withFound(entry.text())
                        .withAllowed(String.join(", ", VERSIONS))
                        .at(entry.line()));
            } else if (entry.key().equals("time")
                    && !entry.isNull()
                    && ValueType.DATE_TIME.check(time(envelope)) == null) {
                report.error(Problem.of(Code.BAD_VALUE, "a CloudEvent's time is no timestamp")
                        .withFound(entry.text())
                        .withAllowed("RFC 3339, such as 2030-01-01T12:00:00Z")
                        .at(entry.line()));
            }
        }
        if (given(envelope, "data") != null && given(envelope, "data_base64") != null) {
            report.error(Problem.of(Code.TOO_MANY, "a CloudEvent has data or data_base64, but not both")
                    .at(envelope.line()));
        }
        report.refuseOnErrors();
    }

    private List<Draft> data(Json envelope, @Nullable String term, EventType expected) {
        Json data = given(envelope, "data");
        // Version 0.3 marks its data as encoded.
        Json encoded = attribute(envelope, "datacontentencoding").equalsIgnoreCase("base64")
                ? data
                : given(envelope, "data_base64");
        if (encoded != null || (data != null && data.isString())) {
            return embedded(
                    encoded != null ? encoded : requireNonNull(data), encoded != null, envelope, term, expected);
        }
        return json(
                data != null ? data : Json.object("", List.of(), envelope.line()), envelope, term, expected, reading);
    }

    private List<Draft> json(Json data, Json envelope, @Nullable String term, EventType expected, Reading within) {
        JsonEvents events = new JsonEvents(plan, within, ids);
        List<Json> units = events.units(data);
        if (units.isEmpty()) {
            throw new RefusedException(
                    Problem.of(Code.MISSING, "the array holds no event").at(data.line()));
        }
        try {
            return units.stream()
                    .flatMap(unit -> events.events(unit, term, expected).stream())
                    .toList();
        } catch (RefusedException e) {
            if (term != null
                    || e.code() != Code.UNKNOWN_TYPE
                    || !expected.equals(reading.ontology.baseEvent())
                    || units.stream().anyMatch(unit -> unit.get("@type") != null || unit.get("@context") != null)) {
                throw e;
            }
            String name = attribute(envelope, "type");
            throw new RefusedException(Problem.of(
                            Code.UNKNOWN_TYPE,
                            "no loaded type is this type of CloudEvent; declare TYPE ob:cloudEventType \"" + name
                                    + "\", or publish it to events.TYPE (offline, give --type TYPE)")
                    .withFound(name)
                    .withAllowed(reading.ontology.typeNames().nearest(name.substring(name.lastIndexOf('.') + 1)))
                    .at(
                            within.equals(reading)
                                    ? requireNonNull(envelope.get("type")).line()
                                    : 0));
        }
    }

    /** A document within a string has lines of its own, so all that is said of it moves to the string's. */
    private List<Draft> embedded(Json data, boolean encoded, Json envelope, @Nullable String term, EventType expected) {
        String contentType = attribute(envelope, "datacontenttype");
        EventType known = term == null ? expected : requireNonNull(reading.ontology.typeWithIri(term));
        Report report = new Report();
        Reading within = reading.reportingTo(report);
        UnaryOperator<Problem> placed =
                problem -> problem.saying("in " + (problem.line() > 0 ? "line " + problem.line() + " of " : "")
                                + data.key() + ", " + problem.message())
                        .at(data.line());
        try {
            String text = encoded
                    ? Text.decode(bytes(data), Syntax.charsetOf(contentType), report::warn)
                    : Text.withoutBom(data.text());
            Syntax syntax = Syntax.of(contentType);
            List<Draft> drafts = (syntax != null ? syntax : Syntax.detect(text)).isJson()
                    ? JsonInput.read(text, reading.limits).stream()
                            .flatMap(value -> json(value, envelope, term, expected, within).stream())
                            .toList()
                    : documents.read(text, contentType, within, known, ids).drafts();
            report.refuseOnErrors();
            report.warnings().forEach(warning -> reading.report().warn(placed.apply(warning)));
            return drafts.stream()
                    .map(draft -> new Draft(
                            draft.id(),
                            draft.types(),
                            draft.sourceType(),
                            onLine(draft.root(), data.line()),
                            data.line()))
                    .toList();
        } catch (RefusedException e) {
            throw e.map(placed);
        }
    }

    private static byte[] bytes(Json data) {
        try {
            return Base64.getDecoder()
                    .decode(data.text().replaceAll("\\s", "").replace('-', '+').replace('_', '/'));
        } catch (IllegalArgumentException e) {
            throw new RefusedException(
                    Problem.of(Code.ENCODING, "the text is not Base64").withFound(data.text()));
        }
    }

    private static Field onLine(Field field, int line) {
        return new Field(
                field.property(),
                field.role(),
                field.datatype(),
                field.lexical(),
                field.trimmed(),
                field.children().stream().map(child -> onLine(child, line)).toList(),
                line);
    }

    private Draft withAttributes(Draft draft, Json envelope, int position) {
        EventType type = draft.types().get(0);
        int line = envelope.line();
        reading.beginEvent(type);
        reading.enter(type.name(), 0);
        List<Field> added = new ArrayList<>();
        supply(draft, "id", attribute(envelope, "id"), added);
        supply(draft, "publisher", attribute(envelope, "source"), added);
        supply(draft, "timestamp", time(envelope), added);
        added.add(new JsonTree(reading, plan.keys)
                .undescribed(reading.ontology.property(Names.CORE + "cloudEvent"), envelope, ATTRIBUTES));
        List<Field> fields = new ArrayList<>(draft.root().children());
        fields.addAll(new Values(reading).withInferred(added, type.shape(), line));
        reading.leave();
        // The specification makes source and id a key, so an envelope that is sent again is a repeat.
        String id = draft.id() != null || type.key() != null
                ? draft.id()
                : Event.KEYED
                        + new Digest()
                                .add(ATTRIBUTES)
                                .add(attribute(envelope, "source"))
                                .add(attribute(envelope, "id"))
                                .add(Integer.toString(position))
                                .hex(32);
        return new Draft(
                id,
                draft.types(),
                draft.sourceType(),
                Field.node(draft.root().property(), "", fields, draft.line()),
                draft.line());
    }

    /** Gives a core property a value, unless the data has one, or the type means something else by it. */
    private void supply(Draft draft, String name, String text, List<Field> added) {
        Property property = reading.ontology.property(Names.CORE + name);
        Shape shape = draft.types().get(0).shape();
        Member member = shape.memberOrUndeclared(property);
        boolean taken = draft.root().children().stream()
                .anyMatch(field -> field.property().equals(property)
                        || field.property().name().equals(name));
        boolean fits = member.valueTypes().isEmpty()
                || member.valueTypes().stream().anyMatch(type -> type.check(text) != null);
        if (!text.isEmpty()
                && !taken
                && (name.equals("timestamp") || (fits && member.key().equals(name)))) {
            added.add(new Values(reading)
                    .shared(
                            Field.value(property, Field.Role.ELEMENT, Datatype.UNTYPED, text, draft.line()),
                            shape,
                            draft.line()));
        }
    }

    private static String time(Json envelope) {
        return Times.asDateTime(attribute(envelope, "time"));
    }

    private static String attribute(Json envelope, String name) {
        Json value = given(envelope, name);
        return value == null ? "" : value.text();
    }

    private static @Nullable Json given(Json envelope, String name) {
        Json value = envelope.get(name);
        return value == null || value.isNull() ? null : value;
    }
}
