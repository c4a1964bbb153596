package org.ontobus.manet.aggregation;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ontobus.manet.aggregation.folding.Partial;
import org.ontobus.manet.aggregation.folding.Value;
import org.ontobus.manet.aggregation.language.Query;
import org.ontobus.ontology.syntax.Json;

/**
 * A query's answer for one epoch.
 *
 * @param epoch counted from 0, when the query was asked
 * @param from when it began, by the asker's clock
 * @param rows one for each group that had an event, by key
 */
public record Result(
        Query query, int epoch, Instant from, Instant until, Partial.Coverage coverage, List<Partial.Row> rows) {
    /** One line of JSON, whose rows are keyed by the selected names. */
    public String json() {
        List<Json> entries = head("from");
        entries.add(new Json(
                Json.Kind.ARRAY,
                "rows",
                "",
                rows.stream().map(row -> Json.object("", columns(row), 0)).toList(),
                0));
        return Json.object("", entries, 0).toString();
    }

    /**
     * The JSON documents of its events: with {@code INTO} one for each row, and else an {@code ob:Aggregate} for each value
     * of each row. With no rows there is one {@code ob:Aggregate}, which tells who took part.
     */
    public List<String> documents() {
        List<String> documents = new ArrayList<>();
        for (Partial.Row row : rows) {
            List<Json> shared = new ArrayList<>(List.of(number("events", row.events())));
            if (!row.keys().isEmpty()) {
                shared.add(Json.string("group", group(row), 0));
            }
            if (!query.into().isEmpty()) {
                documents.add(document(query.into(), shared, columns(row)));
                continue;
            }
            for (int i = 0; i < row.values().size(); i++) {
                Value value = row.values().get(i);
                Json result = value.kind() == Value.Kind.NUMBER || value.kind() == Value.Kind.ABSENT
                        ? value.json("result")
                        : Json.string("resultText", value.toString(), 0);
                documents.add(document(
                        Query.RESULT_TYPE,
                        shared,
                        List.of(Json.string("measure", query.labels().get(i), 0), result)));
            }
        }
        return rows.isEmpty()
                ? List.of(document(Query.RESULT_TYPE, List.of(number("events", 0)), List.of()))
                : documents;
    }

    private String document(String type, List<Json> shared, List<Json> own) {
        List<Json> entries = head("timestamp");
        entries.add(0, Json.string("@type", type, 0));
        entries.addAll(shared);
        own.stream().filter(entry -> !entry.isNull()).forEach(entries::add);
        return Json.object("", entries, 0).toString();
    }

    private List<Json> head(String startKey) {
        return new ArrayList<>(List.of(
                Json.string("query", query.name(), 0),
                number("epoch", epoch),
                Json.string(startKey, from.toString(), 0),
                Json.string("until", until.toString(), 0),
                number("nodes", coverage.nodes()),
                number("sources", coverage.sources()),
                number("declined", coverage.declined()),
                number("omitted", coverage.omitted()),
                number("skipped", coverage.skipped())));
    }

    private List<Json> columns(Partial.Row row) {
        return Stream.concat(
                        IntStream.range(0, row.keys().size())
                                .mapToObj(i ->
                                        row.keys().get(i).json(query.keyLabels().get(i))),
                        IntStream.range(0, row.values().size())
                                .mapToObj(i ->
                                        row.values().get(i).json(query.labels().get(i))))
                .toList();
    }

    private String group(Partial.Row row) {
        return IntStream.range(0, row.keys().size())
                .mapToObj(i -> query.keyLabels().get(i) + "=" + row.keys().get(i))
                .collect(joining(", "));
    }

    private static Json number(String key, long number) {
        return Value.of(BigDecimal.valueOf(number)).json(key);
    }
}
