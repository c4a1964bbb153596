package org.ontobus.ontology.evolution;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.ontobus.ontology.evolution.Descriptions.Constraint;
import org.ontobus.ontology.syntax.Names;

/** Compares the SHACL constraints of a type. A new one breaks, unless an old one implies it or it binds only what is new. */
final class ConstraintDiff {
    private static final Set<String> DEMAND_A_VALUE = Set.of("sh:minCount", "sh:hasValue", "sh:qualifiedMinCount");

    private ConstraintDiff() {}

    /** {@code newPaths} are those of the properties that the type did not have. */
    static List<Finding> compare(Set<Constraint> before, Set<Constraint> after, Set<String> newPaths) {
        List<Finding> findings = new ArrayList<>();
        for (Constraint now : after) {
            if (before.contains(now)) {
                continue;
            }
            List<Constraint> earlier =
                    before.stream().filter(was -> samePlace(was, now)).toList();
            boolean demands = DEMAND_A_VALUE.contains(now.parameter());
            boolean harmless = (demands
                            && now.parameter().endsWith("Count")
                            && now.values().equals(List.of("0")))
                    || newPaths.stream()
                            .anyMatch(path -> now.path().startsWith(path + "/")
                                    || (now.path().equals(path) && !demands))
                    || earlier.stream().anyMatch(was -> implies(was, now));
            String description =
                    "now has " + words(now) + (earlier.isEmpty() ? "" : "; it had " + words(earlier.get(0)));
            List<String> dropped = earlier.stream()
                    .filter(was -> was.parameter().equals("sh:in"))
                    .flatMap(was -> was.values().stream())
                    .filter(value -> !now.values().contains(value))
                    .map(value -> Names.hasScheme(value) ? Names.localName(value) : value)
                    .toList();
            findings.add(
                    harmless
                            ? Finding.compatible(now.path(), description)
                            : Finding.refusing(now.path(), description)
                                    .with(new ValueChange(now.property(), false, dropped)));
        }
        before.stream()
                .filter(was -> after.stream().noneMatch(now -> samePlace(was, now)))
                .forEach(was -> findings.add(Finding.compatible(was.path(), "no longer has " + words(was))));
        return findings;
    }

    private static boolean samePlace(Constraint one, Constraint other) {
        return one.path().equals(other.path()) && one.parameter().equals(other.parameter());
    }

    private static boolean implies(Constraint was, Constraint now) {
        String parameter = now.parameter();
        if (Set.of("sh:in", "sh:or", "sh:languageIn", "sh:ignoredProperties").contains(parameter)) {
            return now.values().containsAll(was.values());
        }
        Integer order = Widening.order(now.values().get(0), was.values().get(0));
        return order != null
                && (parameter.matches("sh:(min|qualifiedMin).*")
                        ? order <= 0
                        : parameter.matches("sh:(max|qualifiedMax).*") && order >= 0);
    }

    private static String words(Constraint constraint) {
        String values = String.join(", ", constraint.values());
        return constraint.parameter() + " " + (values.length() > 200 ? values.substring(0, 200) + "..." : values);
    }
}
