package org.ontobus.cli.serving;

import org.ontobus.cli.shell.Values;
import org.ontobus.correlation.rules.Allowance;
import picocli.CommandLine.Option;

/** How much each rule may use before it is suspended. */
final class AllowanceOptions {
    @Option(
            names = "--max-rule-state",
            paramLabel = "N",
            converter = Values.Count.class,
            description = "The events, partial matches and groups that one rule may hold (default: ${DEFAULT-VALUE}).")
    int state = Math.toIntExact(Allowance.DEFAULT.state());

    @Option(
            names = "--max-rule-work",
            paramLabel = "STEPS",
            converter = Values.Count.class,
            description = "The most work of one rule on one event (default: ${DEFAULT-VALUE}).")
    int steps = Math.toIntExact(Allowance.DEFAULT.steps());

    @Option(
            names = "--max-rule-log",
            paramLabel = "SIZE",
            converter = Values.LargeSize.class,
            description = "The largest log of one rule (default: 1GiB).")
    long logBytes = Allowance.DEFAULT.logBytes();

    Allowance allowance() {
        return new Allowance(state, steps, Allowance.DEFAULT.findings(), Allowance.DEFAULT.waiting(), logBytes);
    }
}
