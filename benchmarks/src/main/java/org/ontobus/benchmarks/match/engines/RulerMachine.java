package org.ontobus.benchmarks.match.engines;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ontobus.benchmarks.match.workloads.Item;
import org.ontobus.benchmarks.match.workloads.Term;
import org.ontobus.benchmarks.match.workloads.Workload;
import software.amazon.event.ruler.GenericMachine;

/**
 * event-ruler, which parses no JSON text here. Its fastest entry takes sorted names and values, but cannot keep a filter
 * within one block, and throws if a change overlaps a match. Where either matters it gets a parsed tree, with structured
 * matching, which doubles its rate on nested events. Its option to reuse name states makes adding many times slower.
 */
final class RulerMachine implements Engine<String> {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final GenericMachine<Integer> machine;
    private final boolean byTokens;
    private final List<JsonNode> trees;
    private final List<String[]> tokens;
    private List<Integer> found = List.of();

    RulerMachine(Workload workload) {
        byTokens = workload.isFlat() && workload.changesPerSecond() == 0;
        machine = GenericMachine.<Integer>builder()
                .withStructuredMatching(!byTokens)
                .build();
        trees = workload.trimmedEvents().stream().map(RulerMachine::tree).toList();
        tokens = byTokens ? trees.stream().map(RulerMachine::tokens).toList() : List.of();
    }

    /** It tries fields in the order of their names, and is twice as fast with the most selective one first. */
    private static String rename(String field) {
        return field.equals("composer") ? "_composer" : field;
    }

    private static JsonNode tree(Object value) {
        if (!(value instanceof Item item)) {
            return JSON.valueToTree(value);
        }
        ObjectNode object = JSON.createObjectNode();
        item.fields().forEach((name, values) -> {
            List<JsonNode> nodes = values.stream().map(RulerMachine::tree).toList();
            object.set(
                    rename(name),
                    nodes.size() == 1 ? nodes.get(0) : JSON.createArrayNode().addAll(nodes));
        });
        return object;
    }

    private static String[] tokens(JsonNode event) {
        return event.properties().stream()
                .sorted(Map.Entry.comparingByKey())
                .flatMap(field -> Stream.of(field.getKey(), field.getValue().toString()))
                .toArray(String[]::new);
    }

    @Override
    public String express(Term filter) {
        return write(filter, JSON.createObjectNode()).toString();
    }

    private static ObjectNode write(Term term, ObjectNode rule) {
        if (term instanceof Term.All all) {
            all.terms().forEach(part -> write(part, rule));
        } else if (term instanceof Term.Any any) {
            ArrayNode choices = rule.putArray("$or");
            any.terms().forEach(part -> write(part, choices.addObject()));
        } else if (term instanceof Term.Within within) {
            write(within.term(), rule.putObject(within.name()));
        } else {
            Term.Test test = (Term.Test) term;
            rule.set(rename(test.name()), JSON.valueToTree(patterns(test)));
        }
        return rule;
    }

    private static List<?> patterns(Term.Test test) {
        if (test instanceof Term.Is is) {
            return List.of(is.value());
        }
        if (test instanceof Term.OneOf set) {
            return set.values();
        }
        if (test instanceof Term.IsNot not) {
            return List.of(Map.of("anything-but", not.value()));
        }
        if (test instanceof Term.StartsWith start) {
            return List.of(Map.of("prefix", start.prefix()));
        }
        if (test instanceof Term.Contains contains) {
            return List.of(Map.of("wildcard", "*" + contains.part() + "*"));
        }
        if (test instanceof Term.AtLeast least) {
            return List.of(Map.of("numeric", List.of(">=", least.low())));
        }
        if (test instanceof Term.Between range) {
            return List.of(Map.of("numeric", List.of(">=", range.low(), "<", range.high())));
        }
        return List.of(Map.of("exists", true));
    }

    @Override
    public void add(Integer subscription, String filter) {
        try {
            machine.addRule(subscription, filter);
        } catch (IOException e) {
            throw new UncheckedIOException(filter, e);
        }
    }

    @Override
    public void remove(Integer subscription, String filter) {
        try {
            machine.deleteRule(subscription, filter);
        } catch (IOException e) {
            throw new UncheckedIOException(filter, e);
        }
    }

    @Override
    public int events() {
        return trees.size();
    }

    @Override
    public int match(int event) {
        found = byTokens ? machine.rulesForEvent(tokens.get(event)) : machine.rulesForJSONEvent(trees.get(event));
        return found.size();
    }

    @Override
    public List<Integer> found() {
        return found;
    }
}
