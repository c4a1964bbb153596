package org.ontobus.broker.routing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.explaining.Explanation;
import org.ontobus.broker.explaining.Question;
import org.ontobus.broker.status.Load;
import org.ontobus.broker.status.Status;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Provenance;
import org.ontobus.ontology.mapping.MappingNote;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.work.Throttle;
import org.ontobus.subscription.Filter;
import org.ontobus.subscription.SubscriptionIndex;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.explaining.Check;
import org.ontobus.subscription.explaining.Explainer;

/** Answers one {@link Question} with the plan that routes. It delivers, counts and remembers nothing. */
final class Inquiry<T> {
    private static final int MAX_DOCUMENTS = 100;

    /** Of one document. Beyond them, only the first that matches is explained. */
    private static final int MAX_EVENTS = 50;

    private final Plan<?> plan;
    private final Routing routing;
    private final Question question;
    private final Wanted<T> wanted;
    private final Topic topic;
    private final Explainer explainer;

    /** A subscription, and the index that holds it under a key. */
    record Wanted<T>(Explanation.Subject subject, Filter filter, SubscriptionIndex<T> index, T key) {}

    Inquiry(Plan<?> plan, Routing routing, Question question, Wanted<T> wanted) {
        if (question.documents().size() > MAX_DOCUMENTS) {
            throw new RefusedException(Code.TOO_LARGE, "at most " + MAX_DOCUMENTS + " documents are explained at once");
        }
        question.properties().forEach(Inquiry::checkProperty);
        if (!question.topic().matches("(?s)|events(\\.[^*#]*)?")) {
            throw new RefusedException(Problem.of(Code.BAD_TOPIC, "events cannot be published there")
                    .withFound(question.topic())
                    .withAllowed("events, events.TYPE, events.TYPE.CHANNEL"));
        }
        this.plan = plan;
        this.routing = routing;
        this.question = question;
        this.wanted = wanted;
        this.topic = Topic.parse(question.topic().isEmpty() ? "events" : question.topic(), plan.ontology);
        this.explainer = new Explainer(plan.ontology, routing.limits(), wanted.filter);
    }

    /** The subscription that a question describes, alone in an index. */
    static Wanted<String> described(Plan<?> plan, Question question, User user) {
        if (!question.channel().isEmpty()) {
            Topic.checkSegments("events.*." + question.channel());
        }
        EventType type = question.type().isEmpty() ? plan.ontology.baseEvent() : plan.ontology.type(question.type());
        if (!user.maySome(Right.SUBSCRIBE, type) && !user.maySome(Right.PUBLISH, type)) {
            throw user.refusal(Right.SUBSCRIBE, type.name());
        }
        Filter filter = plan.filters.selector(type, question.channel(), question.selector(), Map.of());
        SubscriptionIndex<String> index = new SubscriptionIndex<>();
        index.add("", filter);
        List<String> warnings =
                filter.warnings().stream().map(Problem::toString).toList();
        return new Wanted<>(
                new Explanation.Subject(
                        "", type.name(), question.channel(), question.selector(), filter.isIndexed(), warnings),
                filter,
                index,
                "");
    }

    /** A live subscription, in the index that routes. One that sleeps is refused, with the reason. */
    static <Q> Wanted<Subscription<Q>> live(Plan<Q> plan, Subscription<Q> subscription) {
        Filter filter;
        try {
            filter = plan.compile(subscription.record());
        } catch (RefusedException e) {
            throw e.map(problem -> problem.saying("the subscription gets no events: " + problem.message()));
        }
        Status.SubscriptionStatus status = subscription.status(0, Load.NONE, false);
        return new Wanted<>(
                new Explanation.Subject(
                        status.name(),
                        filter.type().name(),
                        status.channel(),
                        status.selector(),
                        status.indexed(),
                        status.warnings()),
                filter,
                plan.index,
                subscription);
    }

    /** It tells only of events that the user may read or publish. {@code isRepeat} is asked about an event and its channel. */
    Explanation answer(User user, Admission admission, BiPredicate<Event, String> isRepeat) {
        return new Explanation(
                wanted.subject,
                question.documents().stream()
                        .map(document -> explain(document, user, admission, isRepeat))
                        .toList());
    }

    private Explanation.Document explain(
            byte[] document, User user, Admission admission, BiPredicate<Event, String> isRepeat) {
        Supposed publication = new Supposed(question, document, new HashMap<>());
        EventReader.Result result;
        List<Event> events;
        try {
            result = publication.read(plan.reader, topic.type());
            events = result.events().stream()
                    .filter(event -> user.may(Right.SUBSCRIBE, event) || user.may(Right.PUBLISH, event))
                    .toList();
            if (events.isEmpty() && !result.events().isEmpty()) {
                throw user.refusal(Right.SUBSCRIBE, "this event");
            }
            if (!question.publisher().isEmpty()) {
                admission.check(publication, plan.ontology, result.events());
            }
        } catch (RefusedException e) {
            return new Explanation.Document(false, "", e.problems(), List.of(), List.of(), 0);
        }
        Map<String, Integer> numbers = new HashMap<>();
        List<Explanation.Passage> passages = new ArrayList<>();
        boolean matches = false;
        int number = 0;
        for (Event event : events) {
            numbers.putIfAbsent(event.id(), ++number);
            Candidate candidate = new Stamp(event, topic.channel(), publication.publisher(), plan.ontology.version())
                    .candidate(publication::property, routing.limits());
            if (number <= MAX_EVENTS
                    || (!matches
                            && wanted.index
                                    .match(candidate, (key, reason) -> {})
                                    .contains(wanted.key))) {
                Check check = explainer.explain(candidate, wanted.index, wanted.key);
                matches |= check.holds();
                List<EventType> lineage = event.type().lineage();
                passages.add(new Explanation.Passage(
                        number,
                        event.id(),
                        event.type().name(),
                        event.sourceType(),
                        event.root().children().stream()
                                .filter(Provenance::isLink)
                                .mapToInt(link -> numbers.getOrDefault(link.lexical(), 0))
                                .findFirst()
                                .orElse(0),
                        lineage.stream().skip(1).map(EventType::name).toList(),
                        event.types().stream()
                                .filter(type -> !lineage.contains(type))
                                .map(EventType::name)
                                .toList(),
                        publication.notes.getOrDefault(event.id(), List.of()),
                        check,
                        check.holds() ? obstacles(candidate, isRepeat) : List.of()));
            }
        }
        return new Explanation.Document(
                matches, result.mediaType(), List.of(), result.warnings(), passages, number - passages.size());
    }

    private List<String> obstacles(Candidate candidate, BiPredicate<Event, String> isRepeat) {
        Event event = candidate.event();
        List<String> obstacles = new ArrayList<>();
        if (!plan.throttle.isIdle()
                && !wanted.index
                        .match(candidate.under(plan.throttle.readOnly()), (key, reason) -> {})
                        .contains(wanted.key)) {
            obstacles.add("just now it would be " + Throttle.REASON);
        }
        if (isRepeat.test(event, topic.channel())) {
            obstacles.add("the node has had this very event within its repeat window, and would not deliver it again");
        }
        try {
            if (wanted.filter.format() != Format.ORIGINAL) {
                String unused = wanted.filter.format().write(event);
            }
        } catch (RefusedException e) {
            obstacles.add("it cannot be written as " + wanted.filter.format() + ": " + e.getMessage());
        }
        return obstacles;
    }

    private static void checkProperty(String name, Object value) {
        if (!(value instanceof String || value instanceof Number || value instanceof Boolean)) {
            throw new RefusedException(Problem.of(Code.MALFORMED, "a message's property is text, a number or a boolean")
                    .withFound(name));
        }
    }

    /** The message that a question supposes. Reading it leaves the mappings' notes, by the event that they are about. */
    private static final class Supposed implements Publication {
        private final Question question;
        private final byte[] document;
        private final Map<String, List<MappingNote>> notes;

        Supposed(Question question, byte[] document, Map<String, List<MappingNote>> notes) {
            this.question = question;
            this.document = document;
            this.notes = notes;
        }

        @Override
        public String address() {
            return question.topic();
        }

        @Override
        public String connection() {
            return "";
        }

        @Override
        public String publisher() {
            return question.publisher().isEmpty() ? ANONYMOUS : question.publisher();
        }

        @Override
        public @Nullable Object property(String name) {
            return question.properties().get(name);
        }

        @Override
        public EventReader.Result read(EventReader reader, EventType expected) {
            return reader.telling(note -> notes.computeIfAbsent(note.source(), unused -> new ArrayList<>())
                            .add(note))
                    .read(document, question.contentType().isEmpty() ? null : question.contentType(), expected);
        }
    }
}
