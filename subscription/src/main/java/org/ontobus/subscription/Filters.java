package org.ontobus.subscription;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jetbrains.annotations.ApiStatus;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.saxon.Query;
import org.ontobus.ontology.saxon.SaxonParser;
import org.ontobus.ontology.syntax.Escapes;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.TypeSystem;
import org.ontobus.ontology.xpath.Expr;
import org.ontobus.ontology.xpath.Reach;
import org.ontobus.ontology.xpath.Resolution;
import org.ontobus.ontology.xpath.Resolver;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.OnChannel;
import org.ontobus.subscription.covering.Covering;
import org.ontobus.subscription.domains.Domain;
import org.ontobus.subscription.domains.Enumerations;
import org.ontobus.subscription.merging.Merger;
import org.ontobus.subscription.places.PlacePlanner;
import org.ontobus.subscription.planning.Planner;
import org.ontobus.subscription.planning.SaxonCondition;
import org.ontobus.subscription.sparql.SparqlPlanner;
import org.ontobus.subscription.sql.GivenOptions;
import org.ontobus.subscription.sql.PropertyNames;
import org.ontobus.subscription.sql.SqlParser;
import org.ontobus.subscription.sql.SqlPlanner;
import org.ontobus.subscription.warnings.Warnings;

/** Compiles XPath filters and JMS selectors to one form. Safe for any thread. */
public final class Filters {
    private final TypeSystem ontology;
    private final Limits limits;
    private final PlacePlanner places;
    private final SparqlPlanner sparql;
    private final Map<EventType, PropertyNames> names = new ConcurrentHashMap<>();
    private final Map<EventType, Domain> domains = new ConcurrentHashMap<>();
    private final Map<EventType, Reach> reaches = new ConcurrentHashMap<>();

    /** With the default limits. */
    public Filters(Ontology ontology) {
        this(ontology, Limits.DEFAULT);
    }

    @ApiStatus.Internal
    public Filters(Ontology ontology, Limits limits) {
        this.ontology = ontology.typeSystem();
        this.limits = limits;
        this.sparql = new SparqlPlanner(this.ontology, limits);
        this.places = new PlacePlanner(this.ontology.boundaries());
    }

    /**
     * Compiles an XPath filter; an empty one takes every event of the type.
     *
     * @throws RefusedException with the reason
     */
    public Filter xpath(EventType type, String xpath) {
        Resolution resolution = new Resolution(Map.of());
        Condition condition = checkSize(xpath).isBlank() ? Condition.ALWAYS : compileXPath(type, xpath, resolution);
        String selector = xpath.isBlank() ? "" : "XPATH " + Escapes.singleQuoted(xpath);
        return finish(type, "", selector, condition, new GivenOptions(), resolution, List.of());
    }

    /**
     * Compiles a SPARQL ASK query on the event's graph, in which {@code ?this} is the event.
     *
     * @throws RefusedException with the reason
     */
    public Filter sparql(EventType type, String ask) {
        Resolution resolution = new Resolution(Map.of());
        Condition condition = sparql.plan(type, checkSize(ask), resolution);
        return finish(
                type,
                "",
                "ob_sparql = " + Escapes.singleQuoted(ask),
                condition,
                new GivenOptions(),
                resolution,
                List.of());
    }

    /** Compiles a new JMS selector, for every channel. */
    public Filter selector(EventType type, String selector) {
        return selector(type, "", selector, Map.of());
    }

    /** The same for some channels, such as {@code eu.#}; empty for all. */
    public Filter selector(EventType type, String channel, String selector) {
        return selector(type, channel, selector, Map.of());
    }

    /**
     * Compiles a JMS selector: SQL-92, with XPath and options as terms.
     *
     * @param channel the channels wanted, such as {@code eu.#}; empty for all
     * @param resolved the {@link Filter#resolution} from when the subscription was made; empty for a new one
     * @throws RefusedException with the reason
     */
    @ApiStatus.Internal
    public Filter selector(EventType type, String channel, String selector, Map<String, List<String>> resolved) {
        Resolution resolution = new Resolution(resolved);
        SqlPlanner planner = new SqlPlanner(
                names.computeIfAbsent(type, unused -> new PropertyNames(ontology, type)),
                resolution,
                xpath -> compileXPath(type, xpath, resolution),
                ask -> sparql.plan(type, ask, resolution));
        Condition content =
                checkSize(selector).isBlank() ? Condition.ALWAYS : planner.plan(SqlParser.parse(selector, limits));
        Condition condition = channel.isEmpty() ? content : Condition.all(List.of(OnChannel.of(channel), content));
        return finish(type, channel, selector, condition, planner.options(), resolution, planner.warnings());
    }

    /**
     * Whether {@code wide} takes every event that {@code narrow} takes, whatever the event holds. False also where no
     * proof is found within a bounded amount of work. Both must be of this ontology. Whether it also delivers as much is
     * for {@link Options#covers} to say.
     */
    public boolean covers(Filter wide, Filter narrow) {
        return Covering.includes(wide.type(), wide.condition(), narrow.type(), narrow.condition(), Domain.ANYTHING);
    }

    /** As {@link #covers}, but only for events that keep to their schemas, of which much more can be proved. */
    public boolean coversValid(Filter wide, Filter narrow) {
        return Covering.includes(
                wide.type(), wide.condition(), narrow.type(), narrow.condition(), domain(narrow.type()));
    }

    /**
     * No more than {@code most} filters that between them take every event that these take. They take no others unless
     * that is the only way found to get down to that count. Formats play no part, and the result has no {@link Options}.
     */
    public List<Filter> merge(Collection<Filter> filters, int most) {
        if (most < 1) {
            throw new IllegalArgumentException("cannot merge into " + most + " filters");
        }
        Merger<Filter> merger = new Merger<>(
                filter -> new Merger.Compiled(filter.type(), filter.channel(), filter.condition()),
                (type, channel, selector) -> selector(type, channel, selector, Map.of()));
        return merger.merge(filters, most).stream()
                .map(filter -> filter.with(Options.NONE))
                .toList();
    }

    private Filter finish(
            EventType type,
            String channel,
            String selector,
            Condition written,
            GivenOptions options,
            Resolution resolution,
            List<Problem> warnings) {
        Domain domain = domain(type);
        Enumerations enumerations = new Enumerations(resolution, warnings);
        Condition condition = enumerations.rewrite(written, domain);
        return new Filter(
                type,
                channel,
                selector,
                condition,
                options.format(),
                Options.of(options),
                resolution.decisions(),
                new Warnings(enumerations.warnings(), condition, domain));
    }

    private Domain domain(EventType type) {
        Domain known = domains.get(type);
        return known != null ? known : domains.computeIfAbsent(type, unused -> Domain.of(ontology, type));
    }

    /** Throws a {@link RefusedException} if it is malformed, as far as that shows without an ontology. */
    @ApiStatus.Internal
    public static void checkXPathSyntax(String xpath) {
        // What a prefix means is for the ontology to say.
        if (!xpath.contains(":")) {
            SaxonParser.parse(xpath, Set.of(), Limits.DEFAULT);
        }
    }

    private Condition compileXPath(EventType type, String xpath, Resolution resolution) {
        Reach reach = reaches.computeIfAbsent(type, unused -> new Reach(ontology, type));
        Expr resolved = new Resolver(reach, resolution)
                .resolve(SaxonParser.parse(xpath, ontology.typeNames().prefixes(), limits));
        return Planner.plan(
                resolved, type, places, rest -> places.around(xpath, new SaxonCondition(Query.compile(rest, limits))));
    }

    private String checkSize(String filter) {
        if (Text.exceedsAsUtf8(filter, limits.filterBytes())) {
            throw limits.filterTooLarge();
        }
        return filter;
    }
}
