package org.ontobus.correlation.queries;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.ontobus.correlation.queries.evaluating.Evaluator;
import org.ontobus.correlation.queries.keeping.Memory;
import org.ontobus.correlation.queries.keeping.Results;
import org.ontobus.correlation.queries.language.Queries;
import org.ontobus.correlation.queries.language.Query;
import org.ontobus.correlation.queries.tables.Table;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.testing.Fixtures;

/** Quotes, a table of their companies, and an evaluator to try queries on. */
final class Stocks implements AutoCloseable {
    static final Ontology ONTOLOGY = Fixtures.ontology(Fixtures.ORDER_XSD, """
            @prefix nyse: <urn:nyse#> .
            nyse:Stock a owl:Class ; ob:preferred true ; owl:equivalentClass nyse:stream . nyse:Penny rdfs:subClassOf nyse:Stock .
            nyse:symbol a owl:FunctionalProperty ; rdfs:domain nyse:Stock ; rdfs:range xsd:string .
            nyse:high a owl:FunctionalProperty ; rdfs:domain nyse:Stock ; rdfs:range xsd:decimal .
            nyse:price a owl:FunctionalProperty ; rdfs:domain nyse:Stock ; rdfs:range xsd:decimal ;
                ob:preferred true ; owl:equivalentProperty nyse:traded_price .
            nyse:volume a owl:FunctionalProperty ; rdfs:domain nyse:Stock ; rdfs:range xsd:long ;
                ob:preferred true ; owl:equivalentProperty nyse:volume_traded .
            ex:R a owl:Class . ex:a rdfs:domain ex:R . ex:b rdfs:domain ex:R . ex:c rdfs:domain ex:R .
            ex:Level a owl:Class ; owl:hasKey (ex:gauge ob:timestamp) . ex:gauge rdfs:domain ex:Level . ex:metres rdfs:domain ex:Level .""");
    static final Queries QUERIES = new Queries(ONTOLOGY, Limits.DEFAULT);
    static final Map<String, Table> TABLES = Map.of("companies", table("""
            symbol,name,sector,staff
            ORA,Orange,Food,900
            SUN,Sunflower,Food,40
            SUN,Sun Oil,Energy,
            """));
    static final long SECOND = 1_000_000;

    private static final EventReader READER = Fixtures.reader(ONTOLOGY);

    final Memory memory = new Memory();
    final Evaluator evaluator = new Evaluator(memory, "before/", Limits.DEFAULT);
    long now = 1000 * SECOND;

    static Table table(String csv) {
        return Table.read("table.csv", csv.getBytes(UTF_8), warning -> {});
    }

    static Query compile(String text) {
        return QUERIES.compile(text, "", TABLES);
    }

    static Event event(String document) {
        return READER.read(document).events().get(0);
    }

    static Event quote(String symbol, Object price, Object volume) {
        return event(
                "{\"@type\":\"Stock\",\"symbol\":\"%s\",\"price\":%s,\"volume\":%s}".formatted(symbol, price, volume));
    }

    /** Its rows as they come, with single quotes. */
    List<String> ask(String text) {
        List<String> rows = new ArrayList<>();
        evaluator.add(
                new Evaluator.Span(++now, now, Long.MAX_VALUE),
                compile(text),
                TABLES,
                row -> rows.add(row.json().replace('"', '\'')));
        return rows;
    }

    Results keep(String text, long room) {
        Query query = compile(text);
        Results results = new Results(memory, Evaluator.stateOf(++now), query.retention(), new Results.Room(room));
        evaluator.add(new Evaluator.Span(now, now, Long.MAX_VALUE), query, TABLES, results::add);
        return results;
    }

    List<String> rows(Results results) {
        return results.rows(now).stream()
                .map(row -> row.json().replace('"', '\''))
                .toList();
    }

    void send(Event... events) {
        for (Event event : events) {
            evaluator.accept(event, "", name -> name.equals("ob_publisher") ? "floor" : null, ++now);
        }
    }

    void pass(long seconds) {
        now += seconds * SECOND;
        evaluator.advance(now);
    }

    @Override
    public void close() {
        evaluator.close();
    }
}
