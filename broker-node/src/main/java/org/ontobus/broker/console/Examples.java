package org.ontobus.broker.console;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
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
import org.ontobus.ontology.types.Member;
import org.ontobus.subscription.conditions.Step;
import org.ontobus.subscription.domains.Domain;

/** Makes up events in plain JSON, as something to start from. A pattern or a shape may still refuse one. */
final class Examples {
    private static final List<String> GUESSES = List.of("example", "true", "1", "0", "-1", "AAAA", "00");
    private static final int MOST_TRIED = 20;
    private static final int MOST_LEVELS = 8;
    private static final int MOST_VALUES = 200;

    /** An event with no more properties than this gets its optional ones too, if it is valid with them. */
    private static final int FEW = 8;

    private final Ontology ontology;
    private final List<String> times;
    private int room;

    Examples(Ontology ontology, Instant now) {
        this.ontology = ontology;
        String time = now.truncatedTo(ChronoUnit.SECONDS).toString();
        times = List.of(
                time,
                time.replace("Z", "+00:00"),
                time.substring(0, 10),
                time.substring(11),
                time.substring(0, 4),
                "PT1M");
    }

    /** Of the first of these types whose example is valid, or else of the first. */
    String ofAny(List<EventType> types) {
        return types.stream()
                .limit(MOST_TRIED)
                .flatMap(type -> Stream.of(of(type, true), of(type, false)))
                .filter(this::isValid)
                .findFirst()
                .orElseGet(() -> of(types.get(0), false));
    }

    private String of(EventType type, boolean generous) {
        room = MOST_VALUES;
        boolean ambiguous =
                ontology.typeSystem().typeNames().candidates(type.name()).size() > 1;
        ObjectNode event = ApiJson.MAPPER.createObjectNode().put("@type", ambiguous ? type.iri() : type.name());
        Declaration source = type.source();
        if (source != null) {
            fill(event, source.content(), 1, generous);
        } else {
            type.shape().members().stream()
                    .filter(member -> !member.valueTypes().isEmpty()
                            && !member.property().iri().startsWith(Names.CORE))
                    .forEach(member -> event.set(
                            member.key(),
                            value(
                                    member.valueTypes().get(0),
                                    listed(within(Domain.of(ontology.typeSystem(), type), member), member))));
        }
        return event.toPrettyString().replace("\" : ", "\": ");
    }

    private ObjectNode fill(ObjectNode node, Content content, int level, boolean generous) {
        List<Declaration> children = content.children();
        Set<Integer> wanted = new TreeSet<>();
        Set<Integer> rivals = new HashSet<>();
        content.model().required().check(new int[children.size()], anyOf -> {
            wanted.add(anyOf.get(0));
            rivals.addAll(anyOf);
        });
        for (int i = 0; i < children.size() && level <= MOST_LEVELS; i++) {
            Declaration child = children.get(i);
            if ((wanted.contains(i)
                            || (generous
                                    && !rivals.contains(i)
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
        ObjectNode node = fill(ApiJson.MAPPER.createObjectNode(), child.content(), level + 1, false);
        if (text == null) {
            return node;
        }
        JsonNode value =
                child.fallback() != null ? TextNode.valueOf(child.fallback()) : value(text, text.enumeration());
        return node.isEmpty() ? value : node.set("value", value);
    }

    static Domain within(Domain parent, Member member) {
        return parent.at(new Step(List.of(member.property().name()), Step.Role.EITHER, false));
    }

    /** The values that a shape lists at this place, or else the sources' schemas. */
    static List<String> listed(Domain place, Member member) {
        Domain.Order order = place.order();
        return order != null
                ? order.values()
                : member.valueTypes().stream()
                        .flatMap(type -> type.enumeration().stream())
                        .distinct()
                        .toList();
    }

    private JsonNode value(ValueType type, List<String> listed) {
        String text = Stream.of(listed.stream(), GUESSES.stream(), type.bounds(true), times.stream())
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
