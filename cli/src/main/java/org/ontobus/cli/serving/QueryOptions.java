package org.ontobus.cli.serving;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.Locale;
import java.util.stream.Stream;
import org.ontobus.cli.shell.Values;
import org.ontobus.correlation.queries.hosting.Conduct;
import org.ontobus.correlation.queries.placing.Policy;
import org.ontobus.correlation.queries.placing.Relief;
import org.ontobus.correlation.queries.placing.Search;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Where a node's continuous queries run, and how it passes its events to those of others. */
final class QueryOptions {
    private static final Conduct USUAL = Conduct.USUAL;

    @Option(
            names = "--query-help",
            paramLabel = "HOW",
            converter = HelpName.class,
            description =
                    "Where a new query runs: buddy (the default), on a node that runs a similar one, if any does; self, here; weak, on any other node, as do all of this node's.")
    Conduct.Help help = USUAL.help();

    @Option(
            names = "--buddy-ttl",
            paramLabel = "N",
            converter = Hops.class,
            description = "How many hops the search for a buddy goes (default: 4).")
    int ttl = USUAL.reach().ttl();

    @Option(
            names = "--buddy-answers",
            paramLabel = "N",
            converter = Values.Count.class,
            description = "How many buddies are enough to choose from (default: 2).")
    int answers = USUAL.reach().answers();

    @Option(
            names = "--buddy-wait",
            paramLabel = "TIME",
            converter = Values.Period.class,
            description = "How long that search may take (default: 1s).")
    Duration patience = USUAL.reach().patience();

    @Option(
            names = "--buddy-timeout",
            paramLabel = "TIME",
            converter = Values.Period.class,
            description = "How long a node may be out of touch before this one takes its queries over (default: 15s).")
    Duration takeOverAfter = USUAL.takeOverAfter();

    @Option(
            names = "--peer-choice",
            paramLabel = "POLICY",
            converter = PolicyName.class,
            description = "How to choose among buddies and iso-peers: adaptive-l (the default), round-robin or random.")
    Policy policy = USUAL.policy();

    @Option(
            names = "--max-stream-rate",
            paramLabel = "N",
            converter = Values.Count.class,
            description =
                    "How many events a second this node sends to the queries of others before it is overloaded (default: 5000).")
    int mostRate = USUAL.relief().mostRate();

    @Option(
            names = "--reallocation",
            paramLabel = "HOW",
            converter = StrategyName.class,
            description = "What it then does: iso-peer (the default), redirect or off.")
    Relief.Strategy strategy = USUAL.relief().strategy();

    @Option(
            names = "--iso-peers",
            paramLabel = "PERCENT",
            converter = Percent.class,
            description = "How many of the nodes that read its stream then pass it on (default: 10).")
    int percent = USUAL.relief().percent();

    @Option(
            names = "--max-query-store",
            paramLabel = "SIZE",
            converter = Values.LargeSize.class,
            description =
                    "How much its queries may keep of their rows, between them (default: 64MiB, or a sixteenth of a small heap).")
    long storeBytes = USUAL.storeBytes();

    Conduct conduct() {
        return new Conduct(
                help,
                new Search.Reach(ttl, answers, patience),
                policy,
                takeOverAfter,
                new Relief.Terms(strategy, mostRate, percent),
                storeBytes);
    }

    /** The paper's own spellings, such as SELF-HELP, are taken too. */
    private static <T> T named(String text, T[] choices) {
        String name = text.strip().toLowerCase(Locale.ROOT).replace('_', '-').replaceFirst("-help$", "");
        return Stream.of(choices)
                .filter(choice -> choice.toString().equals(name))
                .findFirst()
                .orElseThrow(() -> new TypeConversionException("'" + text + "' is not one of "
                        + Stream.of(choices).map(Object::toString).collect(joining(", "))));
    }

    static final class HelpName implements CommandLine.ITypeConverter<Conduct.Help> {
        @Override
        public Conduct.Help convert(String text) {
            return named(text, Conduct.Help.values());
        }
    }

    static final class PolicyName implements CommandLine.ITypeConverter<Policy> {
        @Override
        public Policy convert(String text) {
            return named(text, Policy.values());
        }
    }

    static final class StrategyName implements CommandLine.ITypeConverter<Relief.Strategy> {
        @Override
        public Relief.Strategy convert(String text) {
            return named(text, Relief.Strategy.values());
        }
    }

    static final class Hops implements CommandLine.ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return Values.within(text, 1, 255);
        }
    }

    static final class Percent implements CommandLine.ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return Values.within(text.replaceFirst("%$", ""), 1, 100);
        }
    }
}
