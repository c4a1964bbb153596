package org.ontobus.benchmarks.growth;

import static java.util.Objects.requireNonNull;
import static org.ontobus.benchmarks.growth.Job.expect;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.ontobus.correlation.RuleSet;
import org.ontobus.correlation.Rules;
import org.ontobus.correlation.rules.Allowance;
import org.ontobus.correlation.rules.RuleFile;
import org.ontobus.correlation.running.Correlator;
import org.ontobus.correlation.running.Moment;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;

/** Rules that grow in number, and in what they hold. */
final class RuleJobs {
    private static final int RULES = 6;
    private static final int EVENTS = 2000;
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

    /** By extension, a rule that holds something for each customer. */
    private static final Map<String, String> LANGUAGES = new TreeMap<>(Map.of(
            "epl",
                    "insert into Sum§ select customer, sum(total) as amount from Order#time(1 hour) group by customer having sum(total) < -§",
            "pattern", "match Order(customer = $c) -> Order(customer = $c, total < -§) within 1h\nemit new Refund§($c)",
            "incidents", "from Order where total >= -§\ngroup by customer\nwait 1h\nresolve after 2h"));

    private RuleJobs() {}

    static List<Job> all() {
        List<Job> jobs = new ArrayList<>();
        jobs.add(new Job("Compile n rules", RULES, n -> {
            Ontology ontology = Catalogue.compile(Catalogue.ORDER);
            return () -> expect(
                    n, Rules.compile(files(n), ontology, Limits.DEFAULT).rules().size());
        }));
        jobs.add(new Job("Run n rules on 500 events", RULES, n -> running(files(n), 500)));
        LANGUAGES
                .keySet()
                .forEach(extension -> jobs.add(new Job(
                        "Hold n events in a rule (." + extension + ")",
                        EVENTS,
                        n -> running(List.of(file(extension, 1)), n))));
        return jobs;
    }

    private static List<RuleFile> files(int count) {
        List<String> extensions = List.copyOf(LANGUAGES.keySet());
        return IntStream.range(0, count)
                .mapToObj(i -> file(extensions.get(i % extensions.size()), i + 1))
                .toList();
    }

    private static RuleFile file(String extension, int number) {
        return new RuleFile(
                "rule" + number + "." + extension,
                requireNonNull(LANGUAGES.get(extension)).replace("§", Integer.toString(number)));
    }

    private static Runnable running(List<RuleFile> files, int count) {
        RuleSet rules = Rules.compile(files, Catalogue.compile(Catalogue.ORDER), Limits.DEFAULT);
        List<Event> orders = Catalogue.orders(rules.ontology(), count);
        return () -> {
            try (Correlator correlator =
                    new Correlator(rules.ontology(), Limits.DEFAULT, Allowance.DEFAULT, derived -> {})) {
                rules.rules().forEach(correlator::deploy);
                Instant time = START;
                for (Event order : orders) {
                    time = time.plusMillis(1);
                    correlator.accept(
                            new Event(order.id(), order.types(), order.sourceType(), order.root(), time, time, time),
                            "shop",
                            Moment.UNKNOWN);
                }
                correlator.finish();
                correlator.status().forEach(status -> expect(count, status.taken()));
            }
        };
    }
}
