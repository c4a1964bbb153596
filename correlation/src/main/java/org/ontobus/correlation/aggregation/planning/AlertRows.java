package org.ontobus.correlation.aggregation.planning;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.aggregation.folding.Plan;
import org.ontobus.correlation.aggregation.folding.Scale;
import org.ontobus.correlation.rules.Rule;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.events.Provenance;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.Property;

/**
 * Takes from an event what a rule that aggregates looks at.
 *
 * @param cells by their keys in a row
 * @param keys those of the cells that it groups by
 * @param twin what duplicates have in common: none for their whole content, and null if the rule drops none
 */
record AlertRows(
        Map<String, Source> cells,
        List<String> keys,
        List<Reading> readings,
        Scale scale,
        @Nullable List<Source> twin) implements Rule.RowReader {
    /** What differs between an event and its duplicate. */
    private static final Set<String> INCIDENTAL = Set.of(
            Names.CORE + "id",
            Names.CORE + "timestamp",
            Names.CORE + "until",
            Names.CORE + "cloudEvent",
            Provenance.DERIVED_FROM);

    private static final Pattern SPACES = Pattern.compile("\\s+");

    /**
     * How to read the events of one type.
     *
     * @param mask that of its inputs
     * @param needsLast whether a name needs its last part, as one does that starts with a publisher
     * @param following the mask of those whose references count
     */
    record Reading(
            long mask,
            List<Source> name,
            boolean needsLast,
            @Nullable Source follows,
            long following,
            @Nullable Source severity,
            @Nullable Source expiry) {}

    @Override
    public Map<String, Object> read(Event event, long inputs) {
        Map<String, Object> row = new LinkedHashMap<>();
        cells.forEach((key, source) -> put(row, key, source.cell(event)));
        for (Reading reading : readings) {
            if ((reading.mask & inputs) != 0) {
                put(row, Plan.NAME, name(event, reading));
                if (reading.follows != null && (reading.following & inputs) != 0) {
                    put(row, Plan.FOLLOWS, references(reading.follows.values(event), reading.name.size()));
                }
                if (reading.severity != null) {
                    put(
                            row,
                            Plan.RANK,
                            reading.severity.values(event).stream()
                                    .map(value -> scale.rank((String) value))
                                    .filter(Objects::nonNull)
                                    .max(Double::compare)
                                    .orElse(null));
                }
                if (reading.expiry != null) {
                    put(
                            row,
                            Plan.EXPIRES,
                            reading.expiry.values(event).stream()
                                    .map(Long.class::cast)
                                    .max(Long::compare)
                                    .orElse(null));
                }
            }
        }
        if (twin != null) {
            row.put(Plan.TWIN, twin.isEmpty() ? content(event) : values(event, twin));
        }
        return row;
    }

    @Override
    public OptionalInt groupOf(Map<String, Object> row) {
        return OptionalInt.of(Arrays.deepHashCode(keys.stream().map(row::get).toArray()));
    }

    private static void put(Map<String, Object> row, String key, @Nullable Object value) {
        if (value != null) {
            row.putIfAbsent(key, value);
        }
    }

    /** Its parts with commas between, as a reference has them. */
    private static @Nullable String name(Event event, Reading reading) {
        if (reading.name.isEmpty()) {
            return null;
        }
        StringJoiner name = new StringJoiner(",");
        boolean named = false;
        for (Source part : reading.name) {
            List<Object> values = part.values(event);
            String text = values.size() == 1
                    ? (String) values.get(0)
                    : values.stream().map(String::valueOf).sorted().collect(joining("|"));
            name.add(
                    reading.name.size() == 1 ? text : text.replace("\\", "\\\\").replace(",", "\\,"));
            named = !text.isEmpty() || (named && !reading.needsLast);
        }
        return named ? name.toString() : null;
    }

    /**
     * Where names have several parts, a value is a list of them, and further parts are ignored. CAP's third is the time
     * of sending, which senders often get wrong by a second.
     */
    private static String @Nullable [] references(List<Object> values, int parts) {
        Stream<String> texts = values.stream().map(String::valueOf);
        if (parts > 1) {
            texts = texts.flatMap(SPACES::splitAsStream)
                    .map(text ->
                            Stream.of(text.split(",", parts + 1)).limit(parts).collect(joining(",")));
        }
        String[] names = texts.distinct().toArray(String[]::new);
        return names.length == 0 ? null : names;
    }

    private static String values(Event event, List<Source> sources) {
        Digest digest = new Digest();
        for (Source source : sources) {
            List<Object> values = source.values(event);
            digest.add(Integer.toString(values.size()));
            values.stream().map(String::valueOf).sorted().forEach(digest::add);
        }
        return digest.hex(32);
    }

    private static String content(Event event) {
        List<Field> fields = event.root().children().stream()
                .filter(field -> !isIncidental(field.property())
                        && field.property().facts().ancestors().stream().noneMatch(AlertRows::isIncidental))
                .toList();
        Field root = Field.node(event.root().property(), "", fields, 0);
        return new Digest()
                .add(new Event("", event.types(), "", root, event.start(), event.end(), event.arrival()))
                .hex(32);
    }

    /** A source schema's own {@code timestamp} is the event's time too. */
    private static boolean isIncidental(Property property) {
        return INCIDENTAL.contains(property.iri())
                || property.name().equals("timestamp")
                || property.name().equals("id");
    }
}
