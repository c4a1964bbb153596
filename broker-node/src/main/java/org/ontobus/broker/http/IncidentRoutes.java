package org.ontobus.broker.http;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.deploying.Desks;
import org.ontobus.broker.deploying.RuleRights;
import org.ontobus.correlation.aggregation.operating.Requests;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** The routes by which open incidents are looked at, and silences are changed. A request that names no rule is for any. */
public record IncidentRoutes(Desks desks, RuleRights rights) {
    /** The body of a request for a silence. */
    public record Add(
            String rule, String where, String from, String until, String duration, String comment, String author) {}

    /** The body of a request to end one. */
    public record Remove(String rule, String id) {}

    /** {@code unavailable} says why some rules are left out, as suspended ones are. */
    public record Silences(List<Requests.SilenceView> silences, List<String> unavailable) {}

    /** The open incidents of each rule. */
    public record Incidents(List<Requests.IncidentList> rules, List<String> unavailable) {}

    List<Route> all() {
        return List.of(
                Route.get("/incidents", "Lists the open incidents.")
                        .needs(Right.SUBSCRIBE)
                        .parameter("rule", "Only those of this rule.")
                        .parameter("limit", "How many to list of each rule; 100 by default.")
                        .gives(Incidents.class)
                        .by(request -> Answer.ok(incidents(
                                request.parameter("rule"), request.limit(Request.USUAL_LIMIT), request.user()))),
                Route.get("/silences", "Lists the silences.")
                        .needs(Right.SUBSCRIBE, Right.ADMINISTER)
                        .parameter("rule", "Only those of this rule.")
                        .gives(Silences.class)
                        .by(request -> Answer.ok(silences(request.parameter("rule"), request.user()))),
                Route.post("/silences", "Adds a silence.")
                        .needs(Right.ADMINISTER)
                        .takes(Add.class)
                        .gives(Silences.class)
                        .by(request -> add(request.as(Add.class), request)),
                Route.post("/silences/remove", "Ends a silence.")
                        .needs(Right.ADMINISTER)
                        .takes(Remove.class)
                        .gives(Silences.class)
                        .by(request -> remove(request.as(Remove.class), request.user())));
    }

    private Incidents incidents(String rule, int limit, User user) {
        if (!rule.isEmpty() && !rights.mayRead(user, rule)) {
            throw user.refusal(Right.SUBSCRIBE, "the types of a rule named " + rule);
        }
        List<String> names = aggregating(rule, user).stream()
                .filter(name -> rights.mayRead(user, name))
                .toList();
        List<String> unavailable = new ArrayList<>();
        return new Incidents(
                ask(rule, names, name -> desks.incidents(name, limit, unavailable::add), unavailable), unavailable);
    }

    private Silences silences(String rule, User user) {
        List<String> unavailable = new ArrayList<>();
        List<List<Requests.SilenceView>> lists =
                ask(rule, aggregating(rule, user), name -> desks.silences(name, unavailable::add), unavailable);
        return new Silences(lists.stream().flatMap(List::stream).toList(), unavailable);
    }

    private Answer add(Add add, Request request) {
        String rule = only(
                aggregating(add.rule(), request.user()),
                "several rules aggregate alerts; say which the silence is for");
        return answer(desks.add(
                rights.administered(request.user(), rule),
                new Requests.AddSilence(
                        add.where(),
                        add.from(),
                        add.until(),
                        add.duration(),
                        add.comment(),
                        request.author(add.author()))));
    }

    private Answer remove(Remove remove, User user) {
        List<String> candidates = aggregating(remove.rule(), user);
        if (candidates.size() > 1) {
            Silences all = silences("", user);
            candidates = all.silences().stream()
                    .filter(silence -> silence.id().equals(remove.id()))
                    .map(Requests.SilenceView::rule)
                    .toList();
            if (candidates.isEmpty()) {
                String doubt = all.unavailable().isEmpty() ? "" : "; but " + String.join(", and ", all.unavailable());
                throw new RefusedException(
                        Problem.of(Code.UNKNOWN_NAME, "no rule has this silence, or it has ended" + doubt)
                                .withFound(remove.id()));
            }
        }
        return answer(desks.remove(
                rights.administered(
                        user, only(candidates, "several rules have a silence with this id; say which is meant")),
                remove.id()));
    }

    private static Answer answer(Requests.SilenceView silence) {
        return Answer.ok(new Silences(List.of(silence), List.of()));
    }

    private <T> List<T> ask(String rule, List<String> names, Function<String, T> question, List<String> unavailable) {
        List<T> answers = new ArrayList<>();
        for (String name : names) {
            try {
                answers.add(question.apply(name));
            } catch (RefusedException e) {
                if (!rule.isEmpty()) {
                    throw e;
                }
                unavailable.add(e.problems().get(0).message());
            }
        }
        return answers;
    }

    private List<String> aggregating(String rule, User user) {
        return !rule.isEmpty()
                ? List.of(rights.seen(user, rule))
                : desks.rules().stream()
                        .filter(name -> rights.maySee(user, name))
                        .toList();
    }

    private static String only(List<String> names, String ambiguity) {
        if (names.isEmpty()) {
            throw new RefusedException(Code.UNKNOWN_NAME, "the node has no rule that aggregates alerts");
        } else if (names.size() > 1) {
            throw new RefusedException(
                    Problem.of(Code.MISSING, ambiguity + ", with --rule").withAllowed(String.join(", ", names)));
        }
        return names.get(0);
    }
}
