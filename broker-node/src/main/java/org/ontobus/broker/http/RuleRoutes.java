package org.ontobus.broker.http;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.deploying.AddRules;
import org.ontobus.broker.deploying.Deployments;
import org.ontobus.broker.deploying.RuleChange;
import org.ontobus.broker.status.RulesStatus;
import org.ontobus.correlation.rules.RuleFile;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/** The routes by which rules are changed and looked at. */
public record RuleRoutes(Deployments rules) {
    /** The body of a request that names rules. */
    public record Named(List<String> names) {}

    List<Route> all() {
        return List.of(
                Route.get("/rules", "Lists the rules, with their state.")
                        .needs(Right.SUBSCRIBE, Right.ADMINISTER)
                        .gives(RulesStatus.class)
                        .by(request -> Answer.ok(rules.rights().seen(request.user(), rules.status()))),
                Route.post("/rules", "Adds or replaces rules.")
                        .needs(Right.ADMINISTER)
                        .takes(AddRules.class)
                        .gives(RuleChange.class)
                        .refuses(409, "The types that the rules declare would break something.")
                        .by(request -> add(request.as(AddRules.class), request.user())),
                Route.get("/rules/file", "Gives the text of a rule.")
                        .needs(Right.SUBSCRIBE, Right.ADMINISTER)
                        .parameter("name", "The rule.")
                        .gives(RuleFile.class)
                        .by(request ->
                                Answer.ok(rules.file(rules.rights().seen(request.user(), request.parameter("name"))))),
                Route.post("/rules/remove", "Removes rules.")
                        .needs(Right.ADMINISTER)
                        .takes(Named.class)
                        .gives(RuleChange.class)
                        .by(request -> Answer.ok(rules.remove(administered(request)))),
                Route.post("/rules/resume", "Resumes suspended rules.")
                        .needs(Right.ADMINISTER)
                        .takes(Named.class)
                        .gives(RuleChange.class)
                        .by(request -> Answer.ok(rules.resume(administered(request)))));
    }

    private List<String> administered(Request request) throws IOException {
        return request.as(Named.class).names().stream()
                .map(rule -> rules.rights().administered(request.user(), rule))
                .toList();
    }

    private Answer add(AddRules request, User user) {
        rules.rights().checkAdding(user, request);
        try {
            return Answer.ok(rules.add(request));
        } catch (RefusedException e) {
            if (e.code() != Code.BREAKING_CHANGE) {
                throw e;
            }
            return Answer.problem(409, e.problems().get(0).toString(), Map.of("problems", e.problems()));
        }
    }
}
