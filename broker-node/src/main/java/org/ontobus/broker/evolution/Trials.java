package org.ontobus.broker.evolution;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ontobus.broker.routing.Rehearsal;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** Shows what a change does to real documents, by rehearsing each without it and with it. */
final class Trials {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private final Rehearsal before;
    private final Rehearsal after;

    private record Run(List<Problem> refusals, List<Rehearsal.Matched> events) {
        /** Each event goes by its type and number, so that another identity does not make every statement differ. */
        List<String> lines(Format format) {
            List<String> lines = new ArrayList<>();
            Map<String, Integer> counts = new HashMap<>();
            for (Rehearsal.Matched each : events) {
                Event event = each.event();
                String label =
                        event.type().name() + "-" + counts.merge(event.type().name(), 1, Integer::sum);
                if (!event.id().startsWith(Rehearsal.COUNTED_ID)) {
                    lines.add("<" + label + "> has the identity <" + event.id() + ">");
                }
                format.write(event)
                        .lines()
                        .map(line -> withoutContext(line).replace(event.id(), label))
                        .forEach(lines::add);
            }
            return lines;
        }

        List<String> subscriptions() {
            return events.stream()
                    .flatMap(each -> each.subscriptions().stream())
                    .toList();
        }
    }

    Trials(Rehearsal before, Rehearsal after) {
        this.before = before;
        this.after = after;
    }

    Review.Trial of(Push.Document document) {
        Run was = run(before, document);
        Run now = run(after, document);
        Format form = Set.copyOf(was.lines(Format.NTRIPLES)).equals(Set.copyOf(now.lines(Format.NTRIPLES)))
                ? Format.JSONLD
                : Format.NTRIPLES;
        List<String> oldLines = was.lines(form);
        List<String> newLines = now.lines(form);
        return new Review.Trial(
                document.name(),
                was.refusals,
                now.refusals,
                now.refusals.isEmpty() ? without(oldLines, newLines) : List.of(),
                without(newLines, oldLines),
                without(was.subscriptions(), now.subscriptions()),
                without(now.subscriptions(), was.subscriptions()));
    }

    /** The context follows the schema, and so differs for events that are otherwise the same. */
    private static String withoutContext(String line) {
        try {
            return line.startsWith("{")
                    ? ((ObjectNode) JSON.readTree(line)).without("@context").toString()
                    : line;
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("our own JSON-LD cannot be read", e);
        }
    }

    private static Run run(Rehearsal rehearsal, Push.Document document) {
        try {
            return new Run(List.of(), rehearsal.publish(document.body()));
        } catch (RefusedException e) {
            return new Run(e.problems(), List.of());
        }
    }

    private static List<String> without(List<String> all, List<String> others) {
        Set<String> rest = new LinkedHashSet<>(all);
        others.forEach(rest::remove);
        return List.copyOf(rest);
    }
}
