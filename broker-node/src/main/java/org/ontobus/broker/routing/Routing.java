package org.ontobus.broker.routing;

import java.time.Duration;
import java.time.InstantSource;
import java.util.UUID;
import java.util.function.Supplier;
import org.ontobus.broker.access.Logins;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Limits;

/**
 * What routing is given.
 *
 * @param ontology the types
 * @param limits the limits on events and filters
 * @param repeatWindow how long an event with a key keeps an identical repeat from being delivered
 * @param clock the time of arrival
 * @param ids identities for events that have none
 * @param logins the users, whose rights say what each may publish and get
 */
public record Routing(
        Ontology ontology,
        Limits limits,
        Duration repeatWindow,
        InstantSource clock,
        Supplier<UUID> ids,
        Logins logins) {}
