package org.ontobus.broker.querying;

import org.ontobus.correlation.queries.hosting.Conduct;
import org.ontobus.correlation.queries.talking.Timeline;
import org.ontobus.ontology.problems.Limits;

/** What a node's queries are given. The timeline also dates each event as it is published. */
public record QuerySettings(Conduct conduct, Limits limits, Timeline timeline) {}
