package org.ontobus.broker.console;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ontobus.broker.http.ApiJson;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.EventType;

/** Makes up events in plain JSON, as something to start from. A pattern or a shape may still refuse one. */
final class Examples {
    private static final int MOST_TRIED = 20;
    private static final int MOST_LEVELS = 8;
    private static final int MOST_VALUES = 200;

    /** An event with no more properties than this gets its optional ones too. */
    private static final int FEW = 8;

    private final Ontology ontology;
    private final List<String> guesses;
    private int room;

    Examples(Ontology ontology, Instant now) {
        this.ontology = ontology;
        String time = now.truncatedTo(ChronoUnit.SECONDS).toString();
        guesses = List.of(
                "example",
                "1",
                time,
                time.substring(0, 10),
                time.substring(11),
                time.substring(0, 4),
                "PT1M",
                "0",
                "-1",
                "AAAA");
    }

    /** Of the first of these types whose example is valid, or else of the first. */
    String ofAny(List<EventType> types) {
        return types.stream()
                .limit(MOST_TRIED)
                .map(this::of)
                .filter(this::isValid)
                .findFirst()
                .orElseGet(() -> of(types.get(0)));
    }

    private String of(EventType type) {
        room = MOST_VALUES;
        boolean ambiguous =
                ontology.typeSystem().typeNames().candidates(type.name()).size() > 1;
        ObjectNode event = ApiJson.MAPPER.createObjectNode().put("@type", ambiguous ? type.iri() : type.name());
        Declaration source = type.source();
        if (source != null) {
            fill(event, source.content(), 1);
        } else {
            type.shape().members().stream()
                    .filter(member -> !member.valueTypes().isEmpty()
                            && !member.property().iri().startsWith(Names.CORE))
                    .forEach(member ->
                            event.set(member.key(), value(member.valueTypes().get(0))));
        }
        return event.toPrettyString().replace("\" : ", "\": ");
    }

    private ObjectNode fill(ObjectNode node, Content content, int level) {
        List<Declaration> children = content.children();
        Set<Integer> wanted = new TreeSet<>();
        content.model().required().check(new int[children.size()], anyOf -> wanted.add(anyOf.get(0)));
        for (int i = 0; i < children.size() && level <= MOST_LEVELS; i++) {
            Declaration child = children.get(i);
            if ((wanted.contains(i)
                            || (level == 1
                                    && children.size() <= FEW
                                    && child.content().isValue()))
                    && room-- > 0) {
                node.set(child.name(), valueOf(child, level));
            }
        }
        return node;
    }

    private JsonNode valueOf(Declaration child, int level) {
        ValueType text = child.content().model().text();
        ObjectNode node = fill(ApiJson.MAPPER.createObjectNode(), child.content(), level + 1);
        if (text == null) {
            return node;
        }
        JsonNode value = child.fallback() != null ? TextNode.valueOf(child.fallback()) : value(text);
        return node.isEmpty() ? value : node.set("value", value);
    }

    private JsonNode value(ValueType type) {
        String text = Stream.of(type.enumeration().stream(), guesses.stream(), type.bounds(true))
                .flatMap(Function.identity())
                .filter(guess -> type.check(guess) != null)
                .findFirst()
                .orElse("");
        return type.datatype().isNumber() && text.matches("-?\\d{1,9}")
                ? IntNode.valueOf(Integer.parseInt(text))
                : TextNode.valueOf(text);
    }

    private boolean isValid(String example) {
        try {
            return new EventReader(ontology).read(example).warnings().isEmpty();
        } catch (RefusedException e) {
            return false;
        }
    }
}
