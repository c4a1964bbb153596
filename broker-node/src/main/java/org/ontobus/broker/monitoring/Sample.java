package org.ontobus.broker.monitoring;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.correlating.RuleThread;
import org.ontobus.broker.status.Status;
import org.ontobus.broker.status.Totals;
import org.ontobus.correlation.queries.hosting.Reports;

/**
 * What a node knows of itself at one moment, without asking any other.
 *
 * @param unready why it should get no clients now; empty if it should
 * @param queries null if they are too busy to tell
 */
public record Sample(
        Status status,
        List<String> unready,
        Totals subscriptions,
        RuleThread.Report rules,
        Reports.@Nullable NodeStatus queries) {}
