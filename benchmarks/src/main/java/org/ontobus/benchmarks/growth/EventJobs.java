package org.ontobus.benchmarks.growth;

import static org.ontobus.benchmarks.growth.Job.each;
import static org.ontobus.benchmarks.growth.Job.expect;

import java.util.List;
import java.util.stream.Stream;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.subscription.Filters;
import org.ontobus.subscription.SubscriptionIndex;
import org.ontobus.subscription.conditions.Candidate;

/** Events that grow. */
final class EventJobs {
    private static final int LINES = 500;
    private static final String SALE = ":Sale a owl:Class ; rdfs:subClassOf ob:BaseEvent . :goods rdfs:domain :Sale . ";

    private EventJobs() {}

    static List<Job> all() {
        return List.of(
                reading("XML", Format.ECCO),
                reading("JSON-LD", Format.JSONLD),
                reading("Turtle", Format.TURTLE),
                reading("RDF/XML", Format.RDFXML),
                new Job("Read n undeclared names", LINES, n -> read(Catalogue.order(1, each(n, "<a§>1</a§>", "")), 1)),
                new Job(
                        "Read n events as JSON Lines",
                        LINES,
                        n -> read(each(n, "{\"@type\":\"Order\",\"customer\":\"c§\",\"total\":§}", "\n"), n)),
                new Job(
                        "Read n events as Turtle",
                        LINES,
                        n -> read(Catalogue.PREFIXES + each(n, "[] a :Order ; :customer 'c§' ; :total § .", "\n"), n)),
                new Job("Write n lines in every format", LINES, n -> {
                    Event event = event(Catalogue.compile(Catalogue.ORDER), n);
                    return () -> Stream.of(
                                    Format.JSONLD,
                                    Format.TURTLE,
                                    Format.NTRIPLES,
                                    Format.RDFXML,
                                    Format.HERMES,
                                    Format.ECCO)
                            .forEach(format -> format.write(event));
                }),
                new Job(
                        "Map n lines to n events",
                        LINES,
                        n -> read(
                                order(n),
                                n + 1,
                                SALE
                                        + "[] a ob:Mapping ; ob:from :Order ; ob:to :Sale ; ob:each 'line' ; :goods 'concat(item, ../customer)' .")),
                new Job(
                        "Check n lines by a shape in Jena",
                        LINES,
                        n -> read(
                                order(n),
                                1,
                                "[] sh:targetClass :Order ; sh:property [ sh:path ( :line :quantity ) ; sh:minInclusive 0 ] .")),
                filtering("XPath", "XPATH '/Order[sum(line/quantity) > 0 and count(distinct-values(line/item)) > 1]'"),
                filtering(
                        "SPARQL",
                        "ob_sparql = 'PREFIX : <urn:example:growth#> ASK { FILTER NOT EXISTS { ?this :line ?line . ?line :quantity ?q FILTER (?q < 0) } }'"));
    }

    private static Job reading(String name, Format format) {
        return new Job(
                "Read n lines of " + name,
                LINES,
                n -> read(format.write(event(Catalogue.compile(Catalogue.ORDER), n)), 1));
    }

    private static Job filtering(String language, String selector) {
        return new Job("Filter n lines by " + language, LINES, n -> {
            Ontology ontology = Catalogue.compile(Catalogue.ORDER);
            Event event = event(ontology, n);
            SubscriptionIndex<Integer> index = new SubscriptionIndex<>();
            index.add(1, new Filters(ontology, Limits.DEFAULT).selector(ontology.type("Order"), selector));
            return () -> expect(
                    1,
                    index.match(new Candidate(event), (subscription, reason) -> {})
                            .size());
        });
    }

    private static Runnable read(String document, int events) {
        return read(document, events, "");
    }

    private static Runnable read(String document, int events, String turtle) {
        EventReader reader = new EventReader(Catalogue.compile(Catalogue.ORDER, Catalogue.turtle(turtle)));
        return () -> expect(events, reader.read(document).events().size());
    }

    private static String order(int lines) {
        return Catalogue.order(1, each(lines, "<line><item>i§</item><quantity>§</quantity></line>", ""));
    }

    private static Event event(Ontology ontology, int lines) {
        return new EventReader(ontology).read(order(lines)).events().get(0);
    }
}
