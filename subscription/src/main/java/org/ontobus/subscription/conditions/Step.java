package org.ontobus.subscription.conditions;

import java.util.List;
import java.util.function.Consumer;
import org.ontobus.ontology.events.Field;

/**
 * One step down an event's tree.
 *
 * @param names the local names to go to; empty for any
 * @param role which fields of those names
 * @param anywhere whether to go to any depth
 */
public record Step(List<String> names, Role role, boolean anywhere) {
    /** With names, the first two each fall back on the other kind where there is none of theirs. */
    public enum Role {
        ELEMENT,
        ATTRIBUTE,
        EITHER
    }

    public Step {
        names = names.stream().distinct().sorted().map(String::intern).toList();
    }

    /** This step without regard to kind, which leads to every field that it could. */
    public Step widened() {
        return role == Role.EITHER ? this : new Step(names, Role.EITHER, anywhere);
    }

    public boolean anyMeets(Field from, Condition where, Candidate candidate) {
        Outcome outcome = search(from, role, where, candidate);
        if (outcome == Outcome.NONE_THERE && role != Role.EITHER && !names.isEmpty()) {
            outcome = search(from, role == Role.ELEMENT ? Role.ATTRIBUTE : Role.ELEMENT, where, candidate);
        }
        return outcome == Outcome.MET;
    }

    /** Visits the fields of these names, of either kind. */
    public void forEach(Field from, Consumer<Field> visitor) {
        List<Field> children = from.children();
        for (int i = 0; i < children.size(); i++) {
            Field child = children.get(i);
            if (isNamed(child) && hasRole(child, Role.EITHER)) {
                visitor.accept(child);
            }
            if (anywhere && child.isNode()) {
                forEach(child, visitor);
            }
        }
    }

    private enum Outcome {
        NONE_THERE,
        UNMET,
        MET
    }

    /** An error at one field counts only if no other meets the condition, so their order never matters. */
    private Outcome search(Field from, Role wanted, Condition where, Candidate candidate) {
        FilterFailure failure = null;
        Outcome outcome = Outcome.NONE_THERE;
        List<Field> children = from.children();
        candidate.spend(1L + children.size());
        for (int i = 0; i < children.size(); i++) {
            Field child = children.get(i);
            try {
                if (isNamed(child) && hasRole(child, wanted)) {
                    if (where.holds(child, candidate)) {
                        return Outcome.MET;
                    }
                    outcome = Outcome.UNMET;
                }
                Outcome below =
                        anywhere && child.isNode() ? search(child, wanted, where, candidate) : Outcome.NONE_THERE;
                if (below == Outcome.MET) {
                    return below;
                }
                outcome = below == Outcome.UNMET ? below : outcome;
            } catch (FilterFailure e) {
                failure = failure == null ? e : failure;
            }
        }
        if (failure != null) {
            throw failure;
        }
        return outcome;
    }

    private boolean isNamed(Field field) {
        String name = field.property().name();
        return names.size() == 1 ? names.get(0).equals(name) : names.isEmpty() || names.contains(name);
    }

    private static boolean hasRole(Field field, Role wanted) {
        return field.role() == Field.Role.ATTRIBUTE
                ? wanted != Role.ELEMENT
                : field.isElement() && wanted != Role.ATTRIBUTE;
    }
}
