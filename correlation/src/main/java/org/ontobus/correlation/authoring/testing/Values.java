package org.ontobus.correlation.authoring.testing;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.reading.Assembly;
import org.ontobus.ontology.syntax.Escapes;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Times;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Shape;
import org.ontobus.subscription.yaml.Yaml;

/** Reads the {@code values} of an input or an expectation against a type's shape. */
final class Values {
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,30})(\\.\\d{1,30})?");
    private static final Pattern OFFSET = Pattern.compile("[+-]\\d.*[a-z]");
    private static final Set<String> NULLS = Set.of("", "~", "null");

    private Values() {}

    /**
     * By the keys that the JSON of an event has: texts, numbers, booleans, instants, maps, and lists of those. What is
     * said to be absent is an empty list.
     */
    static Map<String, Object> row(Yaml written, Shape shape, Scene scene) {
        return row(written, shape, scene, 1);
    }

    /** Whether the fields have what a row says, and if not, a line for each difference. */
    static List<String> differences(Map<?, ?> row, List<Field> fields, String path, Scene scene) {
        List<String> differences = new ArrayList<>();
        row.forEach((key, value) -> {
            List<?> expected = value instanceof List<?> items ? items : List.of(value);
            List<Field> found = fields.stream()
                    .filter(field ->
                            field.datatype().kind() != Datatype.Kind.NIL && field.role() != Field.Role.FLATTENED)
                    .filter(field -> key.equals(field.property().name())
                            || key.equals(field.property().secondKey()))
                    .toList();
            boolean same = expected.size() == found.size();
            for (int i = 0; same && i < found.size(); i++) {
                if (expected.get(i) instanceof Map<?, ?> nested && found.get(i).isNode()) {
                    String step = path + key + (found.size() > 1 ? "[" + (i + 1) + "]." : ".");
                    differences.addAll(differences(nested, found.get(i).children(), step, scene));
                } else {
                    same = isSame(expected.get(i), found.get(i).valueField());
                }
            }
            if (!same) {
                differences.add("%s%s: expected %s, but found %s"
                        .formatted(
                                path,
                                key,
                                list(expected.stream()
                                        .map(each -> show(each, scene))
                                        .toList()),
                                show(found, scene)));
            }
        });
        return differences;
    }

    /** The fields as the values of a test. */
    static String showRow(List<Field> fields, Scene scene) {
        return fields.stream()
                .filter(field ->
                        field.role() != Field.Role.INFERRED && field.datatype().kind() != Datatype.Kind.NIL)
                .collect(Collectors.groupingBy(
                        field -> field.property().name(), LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(entry -> entry.getKey() + ": " + show(entry.getValue(), scene))
                .collect(joining(", ", "{", "}"));
    }

    private static Map<String, Object> row(Yaml written, Shape shape, Scene scene, int depth) {
        Map<String, Object> row = new LinkedHashMap<>();
        written.entries().forEach((name, value) -> {
            Member member = member(name, value, shape, scene);
            String key = member == null ? name : member.key();
            if (row.put(key, value(value, member, scene, depth)) != null) {
                throw value.wrong(name + " is another name of a property that is given already");
            }
        });
        return row;
    }

    private static Object value(Yaml written, @Nullable Member member, Scene scene, int depth) {

        if (depth > scene.limits().eventDepth()) {
            throw scene.limits().eventTooDeep(written.line());
        } else if (written.isList()) {
            return written.items().stream()
                    .map(item -> value(item, member, scene, depth + 1))
                    .toList();
        } else if (!written.isText()) {
            return row(written, member == null ? Shape.UNKNOWN : member.shape(), scene, depth + 1);
        }
        String bare = written.bare();
        String text = written.anyText();
        if (bare != null && NULLS.contains(bare)) {
            return List.of();
        } else if (member != null && isTime(member) && OFFSET.matcher(text).matches()) {
            return Instant.ofEpochMilli(scene.time(written));
        } else if (bare != null
                && NUMBER.matcher(bare).matches()
                && new BigDecimal(bare).toString().equals(bare)) {
            return new BigDecimal(bare);
        }
        return "true".equals(bare) || "false".equals(bare) ? Boolean.valueOf(bare) : text;
    }

    private static boolean isTime(Member member) {
        return member.isTime() || member.property().iri().equals(Names.CORE + "until");
    }

    /** Null where the shape allows any name. */
    private static @Nullable Member member(String name, Yaml value, Shape shape, Scene scene) {
        List<Member> placeless = scene.ontology().typeSystem().placeless().stream()
                .filter(property -> property.name().equals(name))
                .map(shape::memberOrUndeclared)
                .toList();
        Optional<Member> member = Stream.of(
                        shape.members().stream()
                                .filter(each -> each.key().equals(name))
                                .toList(),
                        shape.named(name),
                        placeless)
                .flatMap(List::stream)
                .findFirst();
        if (member.isEmpty() && shape.openness() != Shape.Openness.OPEN) {
            throw value.refusal(Problem.of(Code.UNKNOWN_NAME, "there is no such property here")
                    .withFound(name)
                    .withAllowed(Spelling.nearest(
                            name, shape.members().stream().map(Member::key).toList())));
        }
        return member.orElse(null);
    }

    private static boolean isSame(Object expected, @Nullable Field found) {
        if (found == null || expected instanceof Map || expected instanceof List) {
            return false;
        }
        String text = expected.toString();
        if (text.equals(found.lexical()) || text.equals(found.trimmed())) {
            return true;
        } else if (found.datatype().kind() == Datatype.Kind.TIME) {
            Instant time = Scene.dateTime(text);
            return time != null && time.equals(Times.parse(found.trimmed()));
        }
        return Assembly.spells(text, found);
    }

    private static String show(List<Field> fields, Scene scene) {
        return list(fields.stream().map(field -> show(field, scene)).toList());
    }

    private static String show(Field field, Scene scene) {
        Instant time = field.datatype().kind() == Datatype.Kind.TIME ? Scene.dateTime(field.trimmed()) : null;
        if (field.isNode() || time != null) {
            return time != null ? show(time, scene) : showRow(field.children(), scene);
        }
        return field.datatype().isNumber() || field.datatype().kind() == Datatype.Kind.BOOLEAN
                ? field.trimmed()
                : show(field.lexical(), scene);
    }

    static String show(Object value, Scene scene) {
        if (value instanceof Instant time) {
            String shown = scene.show(time.toEpochMilli());
            return shown.startsWith("-") || shown.endsWith("Z") ? shown : "+" + shown;
        } else if (value instanceof Map<?, ?> row) {
            return row.entrySet().stream()
                    .map(entry -> entry.getKey() + ": " + show(entry.getValue(), scene))
                    .collect(joining(", ", "{", "}"));
        } else if (value instanceof List<?> items) {
            return list(items.stream().map(item -> show(item, scene)).toList());
        }
        return value instanceof String text && !text.matches("\\p{L}[\\p{L}\\d_-]*")
                ? Escapes.quoted(text, new StringBuilder()).toString()
                : value.toString();
    }

    private static String list(List<String> items) {
        return items.isEmpty()
                ? "null"
                : items.size() == 1 ? items.get(0) : items.stream().collect(joining(", ", "[", "]"));
    }
}
