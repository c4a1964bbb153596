package org.ontobus.manet.gateway;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.TypeSystem;

/** Names the node's topics. A topic takes a type's name, and not its IRI. */
final class Topics {
    private static final String BASE_EVENT = "events.ob:BaseEvent";
    /** A client would take {@code ?} for the start of options, and {@code ::} for that of a queue's name. */
    private static final Pattern CHANNEL = Pattern.compile("(?!.*::)(?!:)[^.?]+(\\.[^.?]+)*+", Pattern.DOTALL);

    private Topics() {}

    static boolean isChannel(String channel) {
        return channel.isEmpty() || CHANNEL.matcher(channel).matches();
    }

    /** The topic of exactly this type, or null if no name that a topic can hold means it. */
    static @Nullable String ofType(String iri, Ontology ontology) {
        TypeSystem system = ontology.typeSystem();
        EventType type = system.typeWithIri(iri);
        if (type == null) {
            return null;
        }
        return Stream.concat(
                        Stream.of(type.name()),
                        system.typeNames().prefixes().stream().sorted().map(prefix -> prefix + ":" + type.name()))
                .filter(name -> !name.contains(".") && !name.startsWith(":"))
                .filter(name -> {
                    List<String> meant = system.typeNames().candidates(name);
                    return !meant.isEmpty() && meant.stream().allMatch(term -> type.equals(system.typeWithIri(term)));
                })
                .findFirst()
                .map(name -> "events." + name)
                .orElse(null);
    }

    /** With null for the type's topic, that of all events. */
    static String onChannel(@Nullable String ofType, String channel) {
        return Objects.requireNonNullElse(ofType, BASE_EVENT) + (channel.isEmpty() ? "" : "." + channel);
    }
}
