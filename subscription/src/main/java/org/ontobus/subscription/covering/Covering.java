package org.ontobus.subscription.covering;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.domains.Domain;

/** Questions on conditions that hold for all events of a domain. A "yes" is proved, and a "no" may only be unproved. */
public final class Covering {
    private Covering() {}

    /** Whether every event of the narrow type that meets its condition has the wide type, and meets its condition. */
    public static boolean includes(
            EventType wideType, Condition wide, EventType narrowType, Condition narrow, Domain domain) {
        return includes(typed(wideType, wide), typed(narrowType, narrow), domain, Work.ofOneProof());
    }

    public static boolean includes(Condition wide, Condition narrow, Domain domain, Work work) {
        return wide.equals(narrow)
                || work.proves(part -> !new Tableau(part)
                        .admits(
                                List.of(Formula.of(narrow, domain, true, true), Formula.of(wide, domain, true, false)),
                                domain));
    }

    /** If the condition can never hold, the path at which it asks too much, which may be empty; else null. */
    public static @Nullable String contradiction(Condition condition, Domain domain, Work work) {
        StringBuilder path = new StringBuilder();
        boolean never = work.proves(part -> {
            Tableau tableau = new Tableau(part);
            boolean admits = tableau.admits(List.of(Formula.of(condition, domain, true, true)), domain);
            path.append(tableau.clash());
            return !admits;
        });
        return never ? path.toString() : null;
    }

    public static Condition typed(EventType type, Condition condition) {
        return Condition.all(List.of(new Condition.OfType(Set.of(type)), condition));
    }
}
