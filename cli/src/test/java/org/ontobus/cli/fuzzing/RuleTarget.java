package org.ontobus.cli.fuzzing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.ontobus.correlation.RuleSet;
import org.ontobus.correlation.Rules;
import org.ontobus.correlation.deriving.Derived;
import org.ontobus.correlation.rules.Allowance;
import org.ontobus.correlation.rules.RuleFile;
import org.ontobus.correlation.running.Correlator;
import org.ontobus.correlation.running.Moment;
import org.ontobus.correlation.running.Sink;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.testing.Fixtures;

/** Compiles a rule, and runs it on a few events. */
final class RuleTarget implements Target, Sink {
    private static final Allowance SMALL = new Allowance(2000, 20_000, 50, 1000, 1 << 20);
    private static final Pattern MATCH = Pattern.compile("\\bmatch\\b");

    private final Ontology ontology;
    private final List<String> documents = new ArrayList<>();
    private final List<String> reasons = new ArrayList<>();
    private final boolean epl;

    private RuleTarget(boolean epl, Ontology ontology, String... events) {
        this.epl = epl;
        this.ontology = ontology;
        for (String event : events) {
            documents.add(
                    Fixtures.PREFIXES + "@prefix : <urn:example:river#> . @prefix ops: <urn:ops#> . [] ob:timestamp '"
                            + Fixtures.NOON.plusSeconds(documents.size()) + "'^^xsd:dateTime ; a " + event + " .");
        }
    }

    static Target patternsAndIncidents() {
        return new RuleTarget(
                false,
                Fixtures.ontology(
                        Seeds.files("samples/rules", "river.ttl").get(0),
                        Seeds.schema("correlation", "Drill", ":Alarm a owl:Class"),
                        Fixtures.ORDER_XSD),
                ":Reading ; :gauge 'a' ; :level 4.6e0",
                ":Reading ; :gauge 'a' ; :level 5e0",
                ":PumpRun ; :gauge 'a'",
                ":ManualReading ; :gauge 'a' ; :level 4.8e0",
                ":Warning ; :gauge 'a' ; :severity 'Severe'",
                "ops:Alarm ; ops:site 's' ; ops:host 'a' ; ops:severity 'high' ; ops:load 2e0 ; ops:zones 'x', 'y'",
                "ops:Outage ; ops:site 's'",
                "ops:Alarm ; ops:site 's' ; ops:state 'ok'");
    }

    static Target epl() {
        return new RuleTarget(
                true,
                Fixtures.ontology(
                        Seeds.schema("correlation", "Trial", "ex:Keyed a owl:Class"),
                        Seeds.files("samples/rules", "motes.ttl").get(0),
                        Fixtures.ORDER_XSD),
                "ex:A ; ex:k 'x' ; ex:v 1e0 ; ex:n 1",
                "ex:A ; ex:k 'y' ; ex:loose 2",
                "ex:B ; ex:k 'x' ; ex:v 3e0 ; ex:n 0");
    }

    @Override
    public List<byte[]> seeds() {
        if (epl) {
            return Seeds.of(List.of(
                    Seeds.like("insert into", Seeds.cases("correlation", "StatementsTest|RefusalsTest|HorizonTest"))
                            .filter(text -> !text.contains("\t")),
                    Seeds.files("samples", ".*\\.epl").stream()));
        }
        return Seeds.of(List.of(
                Seeds.examples("pattern"),
                Seeds.files("samples", ".*\\.pattern").stream(),
                Seeds.cases("correlation", "PatternLanguageTest")
                        .filter(text -> text.matches("(?s)[^|]*\\b(Reading|PumpRun|order)\\b[^|]*"))
                        .map(text -> MATCH.matcher(text).find() ? text : "match " + text + " within 1h emit new X"),
                Seeds.like(
                                "\\A(from|wait|interval|repeat|keep|severity|clear|resolve|threshold|inhibit|silence|identify|labels|mute|active|emit|flap\\w*) [^|]*\\z",
                                Seeds.cases(
                                        "correlation",
                                        "LanguageTest|GroupingTest|MutingTest|ResolvingTest|IncidentTypesTest"))
                        .map(text -> text.startsWith("from") ? text : "from Alarm\ngroup by site\n" + text)));
    }

    @Override
    public void run(byte[] input) {
        String text = new String(input, UTF_8);
        String language = epl ? "epl" : MATCH.matcher(text).find() ? "pattern" : "incidents";
        RuleSet rules = Rules.compile(List.of(new RuleFile("fuzzed." + language, text)), ontology, Limits.DEFAULT);
        reasons.clear();
        EventReader reader = Fixtures.reader(rules.ontology());
        try (Correlator correlator = new Correlator(rules.ontology(), Limits.DEFAULT, SMALL, this)) {
            rules.rules().forEach(correlator::deploy);
            documents.forEach(document ->
                    reader.read(document).events().forEach(event -> correlator.accept(event, "fuzz", Moment.after(0))));
            correlator.tick(Moment.after(Duration.ofMinutes(2).toMillis()));
            correlator.finish();
        }
        reasons.forEach(Oracle::assertClear);
    }

    @Override
    public void derived(Derived derived) {
        derived.events().forEach(Format.JSONLD::write);
    }

    @Override
    public void failed(String rule, String reason, long count) {
        reasons.add(reason);
    }

    @Override
    public void suspended(String rule, String reason) {
        reasons.add(reason);
    }
}
