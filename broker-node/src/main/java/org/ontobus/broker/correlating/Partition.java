package org.ontobus.broker.correlating;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.grid.Rendezvous;
import org.ontobus.broker.storage.Member;
import org.ontobus.broker.storage.RuleBook;
import org.ontobus.correlation.rules.Finding;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Shape;

/** Finds the node on which a rule takes an event. Every node must find the same, so it is a format. Safe for any thread. */
public final class Partition {
    private static final Pattern NUMBER =
            Pattern.compile("[+-]?(\\d{1,40}(\\.\\d{0,40})?|\\.\\d{1,40})([eE][+-]?\\d{1,3})?");

    private final RuleBook.Placement placement;
    private final Rendezvous rendezvous;

    Partition(RuleBook.Placement placement) {
        this.placement = placement;
        rendezvous = new Rendezvous(placement.homes());
    }

    /** Whether a path of local names, with dots between, leads to a value of the type. */
    public static boolean isKeyOf(EventType type, String key) {
        List<Shape> shapes = List.of(type.shape());
        for (String name : key.split("\\.", -1)) {
            shapes = shapes.stream()
                    .flatMap(shape -> shape.named(name).stream())
                    .map(member -> member.shape())
                    .toList();
        }
        return shapes.stream().anyMatch(Partition::mayBeValue);
    }

    /** The names of the type's own values. */
    public static List<String> keysOf(EventType type) {
        return type.shape().members().stream()
                .filter(member -> mayBeValue(member.shape()))
                .map(member -> member.property().name())
                .toList();
    }

    /** Whether no other partition can find the same: it names its key, or there is no other. */
    static boolean showsKey(RuleBook.Placement placement, Finding finding) {
        return placement.keys().isEmpty()
                || placement.keys().stream()
                        .anyMatch(path -> finding.values().containsKey(path.substring(path.lastIndexOf('.') + 1)));
    }

    private static boolean mayBeValue(Shape shape) {
        return shape.members().isEmpty() || !shape.named("value").isEmpty();
    }

    /** As {@link Shape#named} finds them. */
    private static Stream<Field> children(Field parent, String name) {
        List<Field> own = parent.children().stream()
                .filter(child -> child.property().name().equals(name))
                .toList();
        return own.isEmpty()
                ? parent.children().stream()
                        .filter(child -> child.property().names().anyMatch(name::equals))
                : own.stream();
    }

    /** One node; or all, for an event with no key that only shows its source's progress. */
    List<Member> homes(Event event, boolean onlyProgress) {
        if (placement.homes().size() == 1) {
            return placement.homes();
        }
        Optional<String> key =
                placement.keys().stream().flatMap(path -> values(event, path)).findFirst();
        return key.isEmpty() && onlyProgress
                ? placement.homes()
                : List.of(rendezvous.of(key.map(Partition::canonical).orElse("")));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Partition partition && partition.placement.equals(placement);
    }

    @Override
    public int hashCode() {
        return placement.hashCode();
    }

    private static Stream<String> values(Event event, String path) {
        Stream<Field> fields = Stream.of(event.root());
        for (String name : path.split("\\.", -1)) {
            fields = fields.flatMap(field -> children(field, name));
        }
        return fields.map(field ->
                (field.isNode() && !field.lexical().isEmpty() ? field.lexical() : field.stringValue()).strip());
    }

    /** A rule takes 7 and 07.0 for one key. */
    private static String canonical(String value) {
        return NUMBER.matcher(value).matches() ? Double.toString(Double.parseDouble(value) + 0.0) : value;
    }
}
