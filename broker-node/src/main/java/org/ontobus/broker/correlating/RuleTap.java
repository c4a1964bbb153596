package org.ontobus.broker.correlating;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.routing.Tap;
import org.ontobus.broker.routing.Want;
import org.ontobus.broker.storage.Member;
import org.ontobus.correlation.rules.Rule;
import org.ontobus.correlation.running.Arrival;
import org.ontobus.correlation.running.Correlator;
import org.ontobus.correlation.running.Intake;
import org.ontobus.ontology.Ontology;
import org.ontobus.subscription.conditions.Candidate;

/** Takes from each event what the rules of one lineup want, for the nodes that they run on. Safe for any thread. */
final class RuleTap implements Tap {
    private final Correlator correlator;
    private final Lineup lineup;
    private final Uptime uptime;
    private final boolean allHere;
    private volatile @Nullable Fitted fitted;

    /** An intake works only on events that were read under its own ontology. */
    private record Fitted(Ontology ontology, Intake intake) {}

    RuleTap(Correlator correlator, Lineup lineup, Uptime uptime) {
        this.correlator = correlator;
        this.lineup = lineup;
        this.uptime = uptime;
        allHere = lineup.everywhere().values().stream()
                .flatMap(deployed -> deployed.placement().homes().stream())
                .allMatch(home -> home.id().equals(lineup.self()));
    }

    @Override
    public List<Share> take(Ontology ontology, Candidate candidate, String publisher, boolean derived) {
        Arrival arrival = derived && allHere ? null : intake(ontology).of(candidate, publisher);
        if (arrival == null) {
            return List.of();
        } else if (allHere) {
            return List.of(share(lineup.self(), arrival));
        }
        Map<UUID, List<Arrival.Part>> parts = new HashMap<>();
        for (Arrival.Part part : arrival.parts()) {
            for (Member home : lineup.homes(
                    part.rule(), candidate.event(), part.occurrence().inputs() == 0)) {
                parts.computeIfAbsent(home.id(), unused -> new ArrayList<>()).add(part);
            }
        }
        if (derived) {
            parts.remove(lineup.self());
        }
        return parts.entrySet().stream()
                .map(each -> share(each.getKey(), new Arrival(each.getValue())))
                .toList();
    }

    @Override
    public List<Want> wants(Ontology ontology) {
        return intake(ontology).wanted().stream()
                .map(input -> new Want(input.type(), "", input.selector(), Map.of(), true, null))
                .toList();
    }

    @Override
    public List<String> inputsOf(String rule) {
        Lineup.Deployed deployed = lineup.everywhere().get(rule);
        return deployed == null
                ? List.of()
                : deployed.rule().inputs().stream()
                        .map(input -> input.type())
                        .distinct()
                        .toList();
    }

    private Share share(UUID node, Arrival arrival) {
        List<Integer> groups = new ArrayList<>(0);
        for (Arrival.Part part : arrival.parts()) {
            requireNonNull(lineup.everywhere().get(part.rule()))
                    .rule()
                    .rows()
                    .groupOf(part.occurrence().row())
                    .ifPresent(group -> groups.add(31 * group + part.rule().hashCode()));
        }
        return new Share(node, new Parcel(uptime.run, uptime.now(), false, lineup.book(), arrival).toBytes(), groups);
    }

    private Intake intake(Ontology ontology) {
        Fitted current = fitted;
        if (current == null || !current.ontology.equals(ontology)) {
            List<Rule> rules = lineup.everywhere().values().stream()
                    .map(Lineup.Deployed::rule)
                    .sorted(Comparator.comparing(Rule::name))
                    .toList();
            current = new Fitted(ontology, correlator.intakeFor(rules, ontology));
            fitted = current;
        }
        return current.intake;
    }
}
