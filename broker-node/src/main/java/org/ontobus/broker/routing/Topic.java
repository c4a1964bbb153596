package org.ontobus.broker.routing;

import java.util.List;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.EventType;

/**
 * An event address: {@code events}, then perhaps a type, then perhaps a channel.
 *
 * @param type the type, which is the root type where none is named
 * @param channel the remaining segments, or empty
 */
record Topic(EventType type, String channel) {
    /** The type's name in an address, or empty if it has none. */
    static String typeName(String address) {
        String[] segments = address.split("\\.", 3);
        return segments.length > 1 ? segments[1] : "";
    }

    /** {@code queries.NAME} stands for the results on that channel. */
    static boolean isOfRows(String address) {
        return address.equals("queries") || address.startsWith("queries.");
    }

    static List<String> checkSegments(String address) {
        List<String> segments = List.of(address.split("\\.", -1));
        if (segments.contains("") || address.contains("::")) {
            throw new RefusedException(Problem.of(Code.BAD_TOPIC, "the topic has an empty segment, or names a queue")
                    .withFound(address)
                    .withAllowed("events, events.TYPE, events.TYPE.CHANNEL"));
        }
        return segments;
    }

    static Topic parse(String address, Ontology ontology) {
        List<String> segments = checkSegments(address);
        if (isOfRows(address)) {
            return new Topic(ontology.type(Names.QUERY_RESULT), String.join(".", segments.subList(1, segments.size())));
        }
        String name = segments.size() > 1 ? segments.get(1) : "*";
        // A # in the type's place may reach on into the channel.
        int channelFrom = Math.min(segments.size(), name.equals("#") && segments.size() > 2 ? 1 : 2);
        return new Topic(
                name.equals("*") || name.equals("#") ? ontology.baseEvent() : ontology.type(name),
                String.join(".", segments.subList(channelFrom, segments.size())));
    }
}
