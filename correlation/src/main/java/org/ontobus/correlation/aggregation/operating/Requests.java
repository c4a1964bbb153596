package org.ontobus.correlation.aggregation.operating;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.List;
import java.util.Map;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/**
 * What an operator can ask of a rule that aggregates alerts, and its answers, each of which travels as JSON. Commands
 * are logged as they are, so their keys are a stored format. Times are dateTimes, and what is not given is empty.
 */
public final class Requests {
    private static final ObjectMapper JSON = JsonMapper.builder().build();

    /** Of these the first two are commands, and the others inquiries. */
    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "action")
    @JsonSubTypes({
        @JsonSubTypes.Type(value = AddSilence.class, name = "silence"),
        @JsonSubTypes.Type(value = RemoveSilence.class, name = "unsilence"),
        @JsonSubTypes.Type(value = ListSilences.class, name = "silences"),
        @JsonSubTypes.Type(value = ListIncidents.class, name = "incidents"),
        @JsonSubTypes.Type(value = ListCauses.class, name = "causes")
    })
    public sealed interface Request {}

    /**
     * It has either {@code until} or a {@code duration}. The answer is a {@link SilenceView}.
     *
     * @param id the one that another partition of the rule has given it; one that the rule has already is not added again
     */
    public record AddSilence(
            String where, String from, String until, String duration, String comment, String author, String id)
            implements Request {
        public AddSilence {
            where = requireNonNullElse(where, "");
            from = requireNonNullElse(from, "");
            until = requireNonNullElse(until, "");
            duration = requireNonNullElse(duration, "");
            comment = requireNonNullElse(comment, "");
            author = requireNonNullElse(author, "");
            id = requireNonNullElse(id, "");
        }

        public AddSilence(String where, String from, String until, String duration, String comment, String author) {
            this(where, from, until, duration, comment, author, "");
        }

        public AddSilence withId(String value) {
            return new AddSilence(where, from, until, duration, comment, author, value);
        }
    }

    /** The answer is a {@link SilenceView}. */
    public record RemoveSilence(String id) implements Request {}

    /** The answer is a {@link SilenceList}. */
    public record ListSilences() implements Request {}

    /** The answer is an {@link IncidentList}. */
    public record ListIncidents(int limit) implements Request {}

    /** The answer is a {@link CauseList}. */
    public record ListCauses(String incidentId) implements Request {}

    /** The identities of the latest events of an incident, muted ones too, oldest first. One that is not open has none. */
    public record CauseList(List<String> causes) {}

    /**
     * A silence as it stands.
     *
     * @param state {@code pending}, {@code active} or {@code removed}
     * @param alerts how many active alerts it fits
     */
    public record SilenceView(
            String rule,
            String id,
            String state,
            String where,
            String from,
            String until,
            long alerts,
            String comment,
            String author) {}

    public record SilenceList(List<SilenceView> silences) {}

    /**
     * An incident as it stands, with what has not been published yet.
     *
     * @param state {@code pending}, {@code firing}, {@code muted} or {@code resolving}
     * @param where the selector of a silence for its alerts
     * @param muted how many of its alerts are silenced or inhibited
     * @param fired whether its subscribers have heard of it
     * @param rank the higher, the worse its severity
     */
    public record IncidentView(
            String incidentId,
            String state,
            long revision,
            String groupKey,
            String where,
            String severity,
            long count,
            long active,
            long muted,
            String firstSeen,
            String lastSeen,
            boolean fired,
            double rank) {}

    /**
     * A rule's open incidents.
     *
     * @param open how many there are, of which {@code incidents} are the worst
     * @param dropped by reason, how much the rule has passed over
     */
    public record IncidentList(
            String rule, String clock, long open, List<IncidentView> incidents, Map<String, Long> dropped) {}

    private Requests() {}

    public static String write(Object requestOrAnswer) {
        try {
            return JSON.writeValueAsString(requestOrAnswer);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }

    public static <T> T read(String json, Class<T> kind) {
        try {
            T value = JSON.readValue(json, kind);
            if (value == null) {
                throw new RefusedException(Code.MALFORMED, "the request is empty");
            }
            return value;
        } catch (JsonProcessingException e) {
            throw new RefusedException(
                    Code.MALFORMED, "this is no request about incidents or silences: " + e.getOriginalMessage());
        }
    }
}
