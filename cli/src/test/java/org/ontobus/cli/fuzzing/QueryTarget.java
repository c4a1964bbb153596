package org.ontobus.cli.fuzzing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ontobus.correlation.queries.evaluating.Evaluator;
import org.ontobus.correlation.queries.keeping.Memory;
import org.ontobus.correlation.queries.language.Queries;
import org.ontobus.correlation.queries.language.Query;
import org.ontobus.correlation.queries.tables.Table;
import org.ontobus.manet.editions.Edition;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.testing.Fixtures;

/** Takes a text as an aggregate query of the mesh, and as a continuous query, which it runs. */
final class QueryTarget implements Target {
    private static final long SECOND = 1_000_000;

    private final Ontology ontology = Fixtures.ontology(
            Fixtures.ORDER_XSD,
            Seeds.schema("correlation", "Stocks", "nyse:Stock a owl:Class"),
            Seeds.schema("gateway-manet", "Motes", "urn:motes\""),
            Seeds.schema("gateway-manet", "Motes", ":Climate"));
    private final Edition edition = new Edition(ontology);
    private final Queries queries = new Queries(ontology, Limits.DEFAULT);
    private final Map<String, Table> tables = Map.of(
            "companies",
            Table.read(
                    "companies.csv",
                    "symbol,name,sector,staff\nORA,Orange,Food,900\nSUN,Sun,Energy,\n".getBytes(UTF_8),
                    warning -> {}));
    private final List<Event> events = Stream.of(
                    "'ORA' ; :price 0.0 ; :volume '2000'", "'SUN'", "'ORA' ; :price 2.5 ; :volume '9000'")
            .map(values -> Fixtures.event(ontology, "@prefix : <urn:nyse#> . [] a :Stock ; :symbol " + values + " ."))
            .toList();
    private Evaluator evaluator = new Evaluator(new Memory(), "", Limits.DEFAULT);
    private long now = 1000 * SECOND;

    @Override
    public List<byte[]> seeds() {
        return Seeds.of(List.of(
                Seeds.like(
                        "(?i)\\Aselect [^|]*\\z",
                        Seeds.cases("correlation", "QueryLanguageTest|TableTest|BuddiesTest")),
                Seeds.like(
                        "(?i)\\A(\\w+: )?select [^|]*\\z", Seeds.cases("gateway-manet", "QueriesTest|AggregatesTest")),
                Seeds.like("FROM Stock", Seeds.examples("sql"))));
    }

    @Override
    public void run(byte[] input) {
        String text = new String(input, UTF_8);
        if (Oracle.accepts(() -> org.ontobus.manet.aggregation.language.Query.of(text, edition))) {
            return;
        }
        Query query = queries.compile(text, "", tables);
        Oracle.must("the stored query", () -> queries.compile(text, query.type().iri(), tables));
        try {
            evaluate(query);
        } catch (RuntimeException e) {
            evaluator.close();
            evaluator = new Evaluator(new Memory(), "", Limits.DEFAULT);
            throw e;
        }
    }

    private void evaluate(Query query) {
        var running = evaluator.add(new Evaluator.Span(now, now, Long.MAX_VALUE), query, tables, row -> {});
        for (Event event : events) {
            now += SECOND;
            evaluator.accept(event, "", name -> null, now);
        }
        now += 700 * SECOND;
        evaluator.advance(now);
        evaluator.remove(running);
    }
}
