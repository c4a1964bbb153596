package org.ontobus.ontology;

import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.events.RandomIds;
import org.ontobus.ontology.mapping.MappingNote;
import org.ontobus.ontology.mapping.Mappings;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Footprint;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.reading.Documents;
import org.ontobus.ontology.reading.Draft;
import org.ontobus.ontology.reading.Reading;
import org.ontobus.ontology.syntax.Json;
import org.ontobus.ontology.syntax.Syntax;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.types.EventType;

/** Reads documents into validated, normalized events. Safe for any thread. */
public final class EventReader {
    private final Ontology ontology;
    private final Limits limits;
    private final InstantSource clock;
    private final Supplier<UUID> ids;
    private final @Nullable Consumer<MappingNote> listener;

    /**
     * What a document held.
     *
     * @param events one or more, each followed by those that mappings made from it
     * @param warnings what was irregular, but kept
     * @param mediaType the syntax that it was read as
     */
    public record Result(List<Event> events, List<Problem> warnings, String mediaType) {}

    /** With the default limits, the system's clock and random identities. */
    public EventReader(Ontology ontology) {
        this(ontology, Limits.DEFAULT, InstantSource.system(), RandomIds::next);
    }

    /** {@code clock} dates the events that have no time of their own, and {@code ids} names those that have no identity. */
    @ApiStatus.Internal
    public EventReader(Ontology ontology, Limits limits, InstantSource clock, Supplier<UUID> ids) {
        this(ontology, limits, clock, ids, null);
    }

    private EventReader(
            Ontology ontology,
            Limits limits,
            InstantSource clock,
            Supplier<UUID> ids,
            @Nullable Consumer<MappingNote> listener) {
        this.listener = listener;
        this.ontology = ontology;
        this.limits = limits;
        this.clock = clock;
        this.ids = ids;
    }

    public Ontology ontology() {
        return ontology;
    }

    /** A reader like this one, which also tells what each mapping does with each event. */
    @ApiStatus.Internal
    public EventReader telling(Consumer<MappingNote> notes) {
        return new EventReader(ontology, limits, clock, ids, notes);
    }

    /** Reads a document of any type, in any syntax and encoding. */
    public Result read(byte[] document) {
        return read(document, null, ontology.baseEvent());
    }

    /** Reads a document of any type, in any syntax. */
    public Result read(String document) {
        return read(document, null, ontology.baseEvent());
    }

    /**
     * Reads a document whose events must be of the expected type. It is taken whole or not at all.
     *
     * @param contentType a media type, perhaps with a charset; null to detect the syntax
     * @throws RefusedException with all that is wrong, up to a bound
     */
    public Result read(byte[] document, @Nullable String contentType, EventType expected) {
        if (document.length > limits.eventBytes()) {
            throw limits.eventTooLarge();
        }
        Report report = new Report();
        String text = Text.decode(document, contentType == null ? null : Syntax.charsetOf(contentType), report::warn);
        return read(text, contentType, expected, report);
    }

    /** As {@link #read(byte[], String, EventType)}, for text that is already decoded, whatever encoding it declares. */
    public Result read(String document, @Nullable String contentType, EventType expected) {
        if (Text.exceedsAsUtf8(document, limits.eventBytes())) {
            throw limits.eventTooLarge();
        }
        return read(Text.withoutBom(document), contentType, expected, new Report());
    }

    /**
     * For the other modules, and no part of the API: reads an event that Ontobus itself has made.
     *
     * @param content its properties as plain JSON, which no context of the type's rereads
     * @param id its identity, or null for the one that a published event would get
     * @param stamps further fields, which the type's source schema need not allow
     */
    @ApiStatus.Internal
    public Result compose(Json content, EventType type, @Nullable String id, List<Field> stamps) {
        Report report = new Report();
        Reading reading = new Reading(ontology.typeSystem(), limits, report, ontology::mappedTypes);
        Draft read = ontology.documents.plain(content, type, reading);
        report.refuseOnErrors();
        List<Field> fields = new ArrayList<>(read.root().children());
        fields.addAll(stamps);
        Draft draft = new Draft(id, read.types(), read.sourceType(), Field.node(type.element(), "", fields, 0), 0);
        return finish(new Documents.Parsed(List.of(draft), Syntax.JSON_LD), reading, type);
    }

    /**
     * For the other modules, and no part of the API: takes one event in the {@link NormalForm}. It is validated as RDF is,
     * keeps its identity, source type and time, and is not mapped again.
     */
    @ApiStatus.Internal
    public Result readNormalized(String document, EventType expected) {
        if (Text.exceedsAsUtf8(document, limits.eventBytes())) {
            throw limits.eventTooLarge();
        }
        Event given = NormalForm.read(document, ontology, limits, clock.instant());
        Report report = new Report();
        Reading reading = new Reading(ontology.typeSystem(), limits, report, ontology::mappedTypes);
        List<Draft> drafts = ontology.documents
                .read(Format.TURTLE.write(given), Format.TURTLE.mediaType(), reading, expected, ids)
                .drafts();
        report.refuseOnErrors();
        Draft draft = drafts.stream()
                .filter(each -> given.id().equals(each.id()))
                .findFirst()
                .orElseThrow(
                        () -> new RefusedException(Code.MALFORMED, "the event is a part of another that it holds"));
        Event read = new Finisher(reading, given.arrival()).finish(draft);
        reading.checkQualified(read, expected);
        report.refuseOnErrors();
        // They differ if it was normalized by other schemas, which infer less or name things otherwise.
        boolean same = given.graph().find().toSet().equals(read.graph().find().toSet());
        Event timed = read.start().equals(read.arrival()) ? given : read;
        Event event = new Event(
                given.id(),
                read.types(),
                given.sourceType(),
                (same ? given : read).root(),
                timed.start(),
                timed.end(),
                given.arrival());
        return new Result(List.of(event), report.warnings(), NormalForm.MEDIA_TYPE);
    }

    private Result read(String text, @Nullable String contentType, EventType expected, Report report) {
        Reading reading = new Reading(ontology.typeSystem(), limits, report, ontology::mappedTypes);
        return finish(ontology.documents.read(text, contentType, reading, expected, ids), reading, expected);
    }

    private Result finish(Documents.Parsed parsed, Reading reading, EventType expected) {
        Report report = reading.report();
        report.refuseOnErrors();
        Finisher finisher = new Finisher(reading, clock.instant());
        List<Event> events = new ArrayList<>(parsed.drafts().size());
        for (Draft draft : parsed.drafts()) {
            Event event = finisher.finish(draft);
            reading.checkQualified(event, expected);
            events.add(event);
            ontology.mappings.apply(event, reading, finisher, events);
        }
        report.refuseOnErrors();
        return new Result(
                Collections.unmodifiableList(events),
                report.warnings(),
                parsed.syntax().mediaType());
    }

    /** Takes the events of one document, read or mapped, through the same last stages. */
    private final class Finisher implements Mappings.Reader {
        private final Reading reading;
        private final Instant arrival;

        Finisher(Reading reading, Instant arrival) {
            this.reading = reading;
            this.arrival = arrival;
        }

        @Override
        public @Nullable Consumer<MappingNote> listener() {
            return listener;
        }

        @Override
        public Event finish(Draft draft) {
            reading.footprint().add(Footprint.EVENT, draft.line());
            Event event = ontology.mappings.withLife(
                    ontology.reasoner.classify(draft.finish(reading, arrival, ids), reading), reading, this);
            ontology.shapes.check(event, reading);
            return event;
        }

        @Override
        public List<Draft> read(String document, @Nullable String contentType, EventType expected) {
            Report report = new Report();
            List<Draft> drafts = ontology.documents
                    .read(document, contentType, new Reading(ontology.typeSystem(), limits, report), expected, ids)
                    .drafts();
            report.refuseOnErrors();
            // Its lines are those of a document that nobody sees.
            report.warnings()
                    .forEach(warning -> reading.report()
                            .warn(warning.at(0).saying("in what a mapping made, " + warning.message())));
            return drafts;
        }
    }
}
