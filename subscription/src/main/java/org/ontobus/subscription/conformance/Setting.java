package org.ontobus.subscription.conformance;

import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Times;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.Filter;
import org.ontobus.subscription.Filters;
import org.ontobus.subscription.SubscriptionFile;
import org.ontobus.subscription.SubscriptionIndex;
import org.ontobus.subscription.yaml.Yaml;

/** What the cases of one manifest share: its folder, schemas, clock, prefixes and subscriptions. */
final class Setting {
    private static final Instant DEFAULT_CLOCK = Instant.parse("2000-01-01T00:00:00Z");

    /** XML allows prefixes that Turtle does not. */
    private static final Pattern PREFIX = Pattern.compile("\\p{L}([\\p{L}\\d_.-]*[\\p{L}\\d_-])?");

    final Ontology ontology;
    final Instant clock;
    final Map<String, String> prefixes = new TreeMap<>();
    final Set<String> subscriptionIds = new TreeSet<>();
    final SubscriptionIndex<SubscriptionFile.Row> subscriptions = new SubscriptionIndex<>();
    final List<Problem> warnings = new ArrayList<>();
    private final Path manifestFile;

    Setting(Path manifestFile, Yaml manifest) {
        this.manifestFile = manifestFile;
        Map<String, Yaml> keys = manifest.entries();
        ontology = Schemas.read(manifest.required("schemas").someItems().stream()
                        .map(this::file)
                        .toList())
                .compile();
        clock = keys.containsKey("clock") ? instant(keys.get("clock")) : DEFAULT_CLOCK;
        warnings.addAll(ontology.warnings());
        prefixes.put("xsd", Names.XSD_TYPES);
        ontology.statements().prefixes().forEach((prefix, stems) -> {
            if (stems.size() == 1 && PREFIX.matcher(prefix).matches()) {
                prefixes.put(prefix, stems.iterator().next());
            }
        });
        if (keys.containsKey("prefixes")) {
            keys.get("prefixes").entries().forEach(this::addPrefix);
        }
        if (keys.containsKey("subscriptions")) {
            subscribe(keys.get("subscriptions"));
        }
    }

    Path file(Yaml name) {
        return name.path(manifestFile);
    }

    EventType type(Yaml name) {
        return name.placing(() -> ontology.type(name.word()));
    }

    /** A new reader for each case, so that none depends on those before it. */
    EventReader reader() {
        AtomicLong count = new AtomicLong();
        return new EventReader(
                ontology, Limits.DEFAULT, InstantSource.fixed(clock), () -> new UUID(0, count.incrementAndGet()));
    }

    static Instant instant(Yaml time) {
        Instant instant = Times.parse(Times.asDateTime(time.word()));
        if (instant == null) {
            throw time.refusal(Problem.of(Code.BAD_MANIFEST, time.name() + " is no dateTime")
                    .withFound(time.word())
                    .withAllowed("a dateTime, such as " + DEFAULT_CLOCK));
        }
        return instant;
    }

    private void addPrefix(String prefix, Yaml iri) {
        String stem = iri.word().replaceAll("^<|>$", "");
        if (!PREFIX.matcher(prefix).matches() || !Names.hasScheme(stem)) {
            throw iri.wrong("a prefix is a name and an absolute IRI");
        }
        prefixes.put(prefix, Names.escape(stem));
    }

    private void subscribe(Yaml written) {
        if (written.isText()) {
            SubscriptionFile file = SubscriptionFile.read(file(written), ontology, Limits.DEFAULT);
            if (!file.errors().isEmpty()) {
                throw new RefusedException(file.errors());
            }
            file.rows().forEach(this::add);
        } else {
            Filters filters = new Filters(ontology, Limits.DEFAULT);
            written.entries()
                    .forEach((id, each) -> add(new SubscriptionFile.Row(each.line(), id), filter(each, filters)));
        }
    }

    private void add(SubscriptionFile.Row row, Filter filter) {
        subscriptionIds.add(row.id());
        subscriptions.add(row, filter);
        filter.warnings()
                .forEach(warning ->
                        warnings.add(warning.in(manifestFile.toString()).at(row.line())));
    }

    private Filter filter(Yaml subscription, Filters filters) {
        if (subscription.isText()) {
            return filters.xpath(type(subscription), "");
        }
        Map<String, Yaml> keys = subscription.entries(List.of("type", "filter", "selector"));
        EventType type = type(subscription.required("type"));
        Yaml xpath = keys.get("filter");
        Yaml selector = keys.get("selector");
        if (xpath != null && selector != null) {
            throw subscription.wrong("a subscription has a filter or a selector, but not both");
        }
        if (selector != null) {
            return selector.placing(() -> filters.selector(type, selector.word()));
        }
        return xpath == null ? filters.xpath(type, "") : xpath.placing(() -> filters.xpath(type, xpath.word()));
    }
}
