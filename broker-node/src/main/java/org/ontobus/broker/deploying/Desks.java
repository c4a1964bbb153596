package org.ontobus.broker.deploying;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.ontobus.broker.status.RulesStatus;
import org.ontobus.broker.storage.Member;
import org.ontobus.broker.storage.RuleBook;
import org.ontobus.correlation.aggregation.Aggregation;
import org.ontobus.correlation.aggregation.operating.Requests;
import org.ontobus.correlation.rules.Rule;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The incidents and silences of the rules that aggregate alerts, wherever those run. A partitioned rule shows as one, and
 * has each silence on every partition, under one id. Safe for any thread.
 */
public final class Desks {
    private static final Logger LOG = LoggerFactory.getLogger(Desks.class);
    private static final Comparator<Requests.IncidentView> WORST_FIRST =
            Comparator.<Requests.IncidentView, Boolean>comparing(incident -> !incident.fired())
                    .thenComparing(incident -> -incident.rank());

    private final RunningRules running;
    private final Homes homes;

    Desks(RunningRules running, Homes homes) {
        this.running = running;
        this.homes = homes;
    }

    /** The names of the rules that aggregate alerts, in order. */
    public List<String> rules() {
        return running.rules().stream()
                .filter(Desks::aggregates)
                .map(Rule::name)
                .sorted()
                .toList();
    }

    /**
     * A rule's worst open incidents.
     *
     * @param unavailable is told why a partition is left out
     * @throws RefusedException if none answers
     */
    public Requests.IncidentList incidents(String rule, int limit, Consumer<String> unavailable) {
        Collection<Requests.IncidentList> parts = ask(
                        rule, new Requests.ListIncidents(limit), Requests.IncidentList.class, unavailable)
                .values();
        Map<String, Long> dropped = new LinkedHashMap<>();
        parts.forEach(part -> part.dropped().forEach((reason, count) -> dropped.merge(reason, count, Long::sum)));
        return new Requests.IncidentList(
                parts.iterator().next().rule(),
                Progress.earliest(parts.stream().map(Requests.IncidentList::clock)),
                parts.stream().mapToLong(Requests.IncidentList::open).sum(),
                parts.stream()
                        .flatMap(part -> part.incidents().stream())
                        .sorted(WORST_FIRST)
                        .limit(limit)
                        .toList(),
                dropped);
    }

    /** The identities of the latest events of an open incident, oldest first. */
    public List<String> causes(String rule, String incidentId) {
        return ask(rule, new Requests.ListCauses(incidentId), Requests.CauseList.class, reason -> {}).values().stream()
                .flatMap(part -> part.causes().stream())
                .toList();
    }

    /** Like {@link #incidents}, for the silences that have not ended everywhere. */
    public List<Requests.SilenceView> silences(String rule, Consumer<String> unavailable) {
        Map<String, Requests.SilenceView> byId = new LinkedHashMap<>();
        silencesByHome(rule, unavailable)
                .values()
                .forEach(list -> list.silences().forEach(silence -> byId.merge(silence.id(), silence, Desks::joined)));
        return List.copyOf(byId.values());
    }

    /** Adds a silence to every partition that is not suspended, or to none. The first gives it its id. */
    public Requests.SilenceView add(String rule, Requests.AddSilence request) {
        List<Member> all = List.copyOf(attending(rule).keySet());
        Requests.SilenceView silence = command(all.get(0), rule, request);
        for (int i = 1; i < all.size(); i++) {
            try {
                silence = joined(silence, command(all.get(i), rule, request.withId(silence.id())));
            } catch (RefusedException e) {
                undo(rule, silence.id(), all.subList(0, i));
                throw e;
            }
        }
        return silence;
    }

    public Requests.SilenceView remove(String rule, String id) {
        Map<Member, Requests.SilenceList> all = attending(rule);
        List<Member> having = all.entrySet().stream()
                .filter(each -> each.getValue().silences().stream()
                        .anyMatch(silence -> silence.id().equals(id)))
                .map(Map.Entry::getKey)
                .toList();
        // If none has it, any can say so, with the nearest ids.
        return (having.isEmpty() ? all.keySet().stream().limit(1) : having.stream())
                .map(home -> command(home, rule, new Requests.RemoveSilence(id)))
                .reduce(Desks::joined)
                .orElseThrow();
    }

    /** Gives partitions that have just started empty the silences of the others. */
    void shareSilences(String rule, List<Member> fresh) {
        if (!aggregates(running.find(rule).rule())) {
            return;
        }
        for (Requests.SilenceView silence : silences(rule, reason -> {})) {
            for (Member home : fresh) {
                try {
                    command(
                            home,
                            rule,
                            new Requests.AddSilence(
                                    silence.where(),
                                    silence.from(),
                                    silence.until(),
                                    "",
                                    silence.comment(),
                                    silence.author(),
                                    silence.id()));
                } catch (RefusedException e) {
                    LOG.warn(
                            "{}",
                            Problem.printable("the silence " + silence.id() + " of " + rule + " does not hold on "
                                    + home.name() + ": " + e.getMessage()));
                }
            }
        }
    }

    /** The partitions that are not suspended. A change is refused while one is away, which would go on as before. */
    private Map<Member, Requests.SilenceList> attending(String rule) {
        RuleBook.Deployment deployment = running.find(rule).deployment();
        for (Member home : deployment.placement().homes()) {
            if (!homes.isReachable(home)) {
                throw Homes.unreachable(deployment.name(), home.name());
            }
        }
        Map<Member, Requests.SilenceList> answers = silencesByHome(rule, reason -> {});
        if (answers.size() < deployment.placement().homes().size()) {
            Homes.Survey survey = homes.survey(List.of(running.find(rule)), false);
            for (Member home : deployment.placement().homes()) {
                if (!answers.containsKey(home)
                        && !survey.of(deployment.name(), home).state().equals(RulesStatus.Home.SUSPENDED)) {
                    throw new RefusedException(
                            Code.UNAVAILABLE,
                            "the rule " + deployment.name() + " does not answer on " + home.name()
                                    + "; see 'ontobus status'");
                }
            }
        }
        return answers;
    }

    private Map<Member, Requests.SilenceList> silencesByHome(String rule, Consumer<String> unavailable) {
        return ask(rule, new Requests.ListSilences(), Requests.SilenceList.class, unavailable);
    }

    private <T> Map<Member, T> ask(String rule, Requests.Request request, Class<T> type, Consumer<String> unavailable) {
        RuleBook.Deployment deployment = running.find(rule).deployment();
        String name = deployment.name();
        Map<Member, Supplier<String>> coming = new LinkedHashMap<>();
        deployment
                .placement()
                .homes()
                .forEach(home -> coming.put(home, homes.inquire(home, name, Requests.write(request))));
        Map<Member, T> answers = new LinkedHashMap<>();
        Map<Member, RefusedException> refusals = new LinkedHashMap<>();
        coming.forEach((home, answer) -> {
            try {
                answers.put(home, Requests.read(answer.get(), type));
            } catch (RefusedException e) {
                refusals.put(home, homes.isReachable(home) ? e : Homes.unreachable(name, home.name()));
            }
        });
        if (answers.isEmpty()) {
            throw refusals.values().iterator().next();
        }
        refusals.forEach((home, refusal) -> unavailable.accept("the partition on " + home.name() + " is left out: "
                + refusal.problems().get(0).message()));
        return answers;
    }

    private Requests.SilenceView command(Member home, String rule, Requests.Request request) {
        return Requests.read(
                homes.command(home, running.find(rule).rule().name(), Requests.write(request)),
                Requests.SilenceView.class);
    }

    private void undo(String rule, String id, List<Member> done) {
        for (Member home : done) {
            try {
                command(home, rule, new Requests.RemoveSilence(id));
            } catch (RefusedException e) {
                LOG.warn(
                        "the refused silence {} of {} may hold on {}; remove it",
                        id,
                        Problem.printable(rule),
                        Problem.printable(home.name()));
            }
        }
    }

    private static boolean aggregates(Rule rule) {
        return rule.file().extension().equals(Aggregation.EXTENSION);
    }

    /** Each partition has its own clock, so their times may differ. It is shown with the first one's. */
    private static Requests.SilenceView joined(Requests.SilenceView first, Requests.SilenceView other) {
        return new Requests.SilenceView(
                first.rule(),
                first.id(),
                first.state().equals("pending") ? other.state() : first.state(),
                first.where(),
                first.from(),
                first.until(),
                first.alerts() + other.alerts(),
                first.comment(),
                first.author());
    }
}
