package org.ontobus.broker.deploying;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ontobus.broker.access.Clearance;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.status.RulesStatus;
import org.ontobus.correlation.Rules;
import org.ontobus.correlation.rules.Output;
import org.ontobus.correlation.rules.Rule;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Limits;

/**
 * What a user may see of the rules, and do to them. A rule belongs to the grid, and sees every event of its inputs. So it is for
 * those who may read all of these, and what it derives.
 */
public record RuleRights(Supplier<List<Rule>> running, Supplier<Ontology> ontology, Limits limits) {
    /** Whether the user may know of it, with its text and its counts. */
    public boolean maySee(User user, String rule) {
        return user.mayAll(Right.ADMINISTER)
                || find(rule).filter(each -> reads(user, each)).isPresent();
    }

    /** Whether the user may read what it has derived and holds. */
    public boolean mayRead(User user, String rule) {
        return user.mayAll(Right.SUBSCRIBE)
                || find(rule)
                        .filter(each -> reads(user, each)
                                && Clearance.mayEvery(
                                        user,
                                        Right.SUBSCRIBE,
                                        each.outputs().stream()
                                                .map(Output::type)
                                                .toList(),
                                        ontology.get()))
                        .isPresent();
    }

    /** Refuses alike a rule that is hidden and one that does not exist. */
    public String seen(User user, String rule) {
        if (!maySee(user, rule)) {
            throw user.refusal(Right.SUBSCRIBE, "the types of a rule named " + rule);
        }
        return rule;
    }

    /** Returns the name, if the user may remove, resume or silence that rule. */
    public String administered(User user, String rule) {
        if (!user.mayAll(Right.ADMINISTER)
                && find(rule)
                        .filter(each -> reads(user, each) && administers(user, each))
                        .isEmpty()) {
            throw user.refusal(Right.ADMINISTER, "the types of a rule named " + rule);
        }
        return rule;
    }

    /** Throws a {@link RefusedException} unless the user may add these, in place of any of their names. */
    public void checkAdding(User user, AddRules request) {
        if (user.mayAll(Right.ADMINISTER) && user.mayAll(Right.SUBSCRIBE)) {
            return;
        }
        Ontology now = ontology.get();
        if (request.force()) {
            user.requireAll(Right.ADMINISTER);
        }
        for (Rule rule : Rules.compile(request.files(), now, limits).rules()) {
            if (!Clearance.mayCompute(user, Right.SUBSCRIBE, inputs(rule), now)) {
                throw user.refusal(Right.SUBSCRIBE, "all that the rule " + rule.name() + " would take");
            } else if (!administers(user, rule)) {
                throw user.refusal(Right.ADMINISTER, "all that the rule " + rule.name() + " would take and derive");
            } else if (find(rule.name()).isPresent()) {
                administered(user, rule.name());
            }
        }
    }

    public RulesStatus seen(User user, RulesStatus all) {
        return user.mayAll(Right.ADMINISTER)
                ? all
                : new RulesStatus(
                        0,
                        0,
                        0,
                        0,
                        all.failure().isEmpty() ? "" : "see the node's log",
                        all.rules().stream()
                                .filter(entry -> maySee(user, entry.progress().name()))
                                .toList());
    }

    private boolean reads(User user, Rule rule) {
        return Clearance.mayCompute(user, Right.SUBSCRIBE, inputs(rule), ontology.get())
                && Clearance.mayEvery(user, Right.SUBSCRIBE, outputs(rule).toList(), ontology.get());
    }

    /** Every rule that aggregates alerts derives an incident, so that type alone needs no right. */
    private boolean administers(User user, Rule rule) {
        Stream<String> derived = outputs(rule).filter(type -> !type.equals(Clearance.INCIDENT));
        return Clearance.mayEvery(
                user,
                Right.ADMINISTER,
                Stream.concat(inputs(rule).stream(), derived).toList(),
                ontology.get());
    }

    private Optional<Rule> find(String name) {
        return running.get().stream().filter(rule -> rule.name().equals(name)).findFirst();
    }

    private static List<String> inputs(Rule rule) {
        return rule.inputs().stream().map(input -> input.type()).toList();
    }

    /** The types whose subscribers get what it derives, apart from those that are the rule's own. */
    private static Stream<String> outputs(Rule rule) {
        return rule.outputs().stream()
                .flatMap(output -> output.declared() == null
                        ? Stream.of(output.type())
                        : Stream.ofNullable(output.parent()).map(Output.Parent::type));
    }
}
