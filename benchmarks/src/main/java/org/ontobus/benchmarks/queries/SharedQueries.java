package org.ontobus.benchmarks.queries;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ontobus.correlation.esper.windows.Windows;
import org.ontobus.correlation.queries.evaluating.Evaluator;
import org.ontobus.correlation.queries.evaluating.Running;
import org.ontobus.correlation.queries.keeping.Memory;
import org.ontobus.correlation.queries.language.Queries;
import org.ontobus.correlation.queries.language.Query;
import org.ontobus.correlation.queries.sharing.Groups;
import org.ontobus.correlation.queries.tables.Table;
import org.ontobus.correlation.rows.Rows;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.syntax.SchemaFile;

/** Ontobus, as a node uses it: each query is compiled from its text, grouped, and added to one evaluator. */
final class SharedQueries implements Contestant {
    private final Queries compiler;
    private final List<Event> events;
    private final Map<String, Table> tables;
    private final Evaluator evaluator = new Evaluator(new Memory(), "", Limits.DEFAULT);
    private final Groups<Running> groups = new Groups<>();
    private long time;

    SharedQueries(Workload workload) {
        List<String> names = Stream.concat(Stream.of("identity", "ratio"), Workload.ATTRIBUTES.stream())
                .toList();
        String schema = names.stream()
                .map(name -> ":%s a owl:FunctionalProperty ; rdfs:domain :R ; rdfs:range xsd:%s .\n"
                        .formatted(name, name.equals("ratio") ? "double" : "long"))
                .collect(joining("", """
                        @prefix : <urn:example:r#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
                        @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
                        :R a owl:Class .
                        """, ""));
        Ontology ontology = new Schemas(List.of(new SchemaFile("r.ttl", schema))).compile();
        compiler = new Queries(ontology, Limits.DEFAULT);
        EventReader reader = new EventReader(ontology);
        events = workload.changes.stream()
                .map(change -> IntStream.range(0, change.length)
                        .mapToObj(i -> '"' + names.get(i) + "\":" + change[i])
                        .collect(joining(",", "{\"@type\":\"R\",", "}")))
                .map(json -> reader.read(json).events().get(0))
                .toList();
        tables = Map.of(
                "S",
                Table.of(
                        List.of("tuple", "profile"),
                        IntStream.range(0, Workload.TUPLES)
                                .mapToObj(i -> List.of(Integer.toString(i), Workload.profile(i)))
                                .toList()));
        // Its statements are compiled once in a process.
        new Windows(0).close();
    }

    @Override
    public void add(List<Workload.Asked> queries, Rows rows) {
        for (int i = 0; i < queries.size(); i++) {
            Workload.Form form = queries.get(i).form();
            String text = "SELECT " + form.columns() + " FROM R" + (form.joins() ? " JOIN S ON identity = tuple" : "")
                    + " WHERE " + form.where();
            for (Object constant : queries.get(i).constants()) {
                text = text.replaceFirst("\\?", constant.toString());
            }
            Query query = compiler.compile(text, "", tables);
            int number = i;
            groups.join(
                    evaluator.add(
                            new Evaluator.Span(i, 0, Long.MAX_VALUE),
                            query,
                            tables,
                            row -> rows.take(
                                    number,
                                    rows.wantsIdentities()
                                            ? requireNonNull(row.value(0)).longValue()
                                            : 0)),
                    query.signature());
        }
    }

    @Override
    public void send(int change) {
        evaluator.accept(events.get(change), "", name -> null, ++time);
    }
}
