package org.ontobus.broker.routing;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Disclosure;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Life;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.sql.PropertyNames;

/**
 * The {@code ob_} properties of an event: what subscribers are told beside the body, and what another node needs to
 * route the event without reading it.
 *
 * @param rule the rule that derived it, if one did
 * @param mesh the mesh that a gateway has brought it from, if one has
 */
public record Stamp(
        Event event,
        String channel,
        String publisher,
        String ontology,
        @Nullable String rule,
        @Nullable String mesh,
        Disclosure disclosure) {
    public static final String RULE = "ob_rule";
    public static final String MESH = "ob_mesh";
    public static final String EXPIRES = "ob_expires";
    public static final String SUPERSEDES = "ob_supersedes";
    public static final String CANCELS = "ob_cancels";
    public static final String PREFIX = "ob_";
    public static final String CONTENT_TYPE = "ob_contentType";
    public static final List<String> NAMES = PropertyNames.STAMPS;

    public Stamp(
            Event event,
            String channel,
            String publisher,
            String ontology,
            @Nullable String rule,
            @Nullable String mesh) {
        this(event, channel, publisher, ontology, rule, mesh, Disclosure.NONE);
    }

    public Stamp with(Disclosure value) {
        return new Stamp(event, channel, publisher, ontology, rule, mesh, value);
    }

    /** That of a published event. */
    public Stamp(Event event, String channel, String publisher, String ontology) {
        this(event, channel, publisher, ontology, null, null);
    }

    /**
     * What tells one share of a mesh's event from all others, whichever gateway has brought it to whichever node. Null for any
     * other event. The identity alone would not do: an event with a key has it again with each update.
     */
    public @Nullable String mark(String share) {
        return mesh == null
                ? null
                : new Digest()
                        .add(share)
                        .add(channel)
                        .add(event.start().toString())
                        .add(event)
                        .hex(32);
    }

    /** The event for matching, with these properties in place of any of the message's that claim their names. */
    Candidate candidate(Function<String, @Nullable Object> ofMessage, Limits limits) {
        return new Candidate(
                event, channel, name -> name.startsWith(PREFIX) ? get(name) : ofMessage.apply(name), limits);
    }

    /** A {@code String} or a {@code Long}; null if there is no such property. */
    public @Nullable Object get(String name) {
        return switch (name) {
            case "ob_id" -> event.id();
            case "ob_type" -> event.type().name();
            case "ob_typeIri" -> event.type().iri();
            case "ob_types" ->
                event.types().size() == event.type().lineage().size()
                        ? event.type().lineageIris()
                        : EventType.iris(event.types());
            case "ob_sourceType" -> event.sourceType();
            case "ob_time" -> event.start().toEpochMilli();
            case "ob_timeEnd" -> event.end().toEpochMilli();
            case "ob_channel" -> channel;
            case "ob_publisher" -> publisher;
            case "ob_ontology" -> ontology;
            case RULE -> rule;
            case MESH -> mesh;
            case SUPERSEDES -> Life.stated(event, Property.LifePart.SUPERSEDES);
            case CANCELS -> Life.stated(event, Property.LifePart.CANCELS);
            case EXPIRES -> Life.of(event).expiresMillis();
            default -> null;
        };
    }
}
