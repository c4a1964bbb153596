package org.ontobus.ontology.evolution;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.checking.CodeList;
import org.ontobus.ontology.types.Property;

/** Compares the code lists in the mappings from one type. A code that a list lacks refuses the whole document. */
final class CodeDiff {
    final List<Finding> findings = new ArrayList<>();

    /** By earlier list, the values that some code no longer becomes. */
    final Map<CodeList, Set<String>> lost = new LinkedHashMap<>();

    CodeDiff(OntologyDiff diff, List<CodeList> before, List<CodeList> after) {
        for (CodeList now : after) {
            Property property = now.property();
            List<CodeList> alike = before.stream()
                    .filter(was -> now.to().equals(diff.successor(was.to()))
                            && property.equals(diff.after()
                                    .typeSystem()
                                    .property(was.property().iri()))
                            && was.origin().equals(now.origin()))
                    .toList();
            // Where several lists translate one value, each is held to the one that is most like it.
            CodeList was = alike.stream()
                    .max(Comparator.comparingLong(each -> each.meanings().equals(now.meanings())
                            ? Long.MAX_VALUE
                            : each.meanings().keySet().stream()
                                    .filter(now.meanings()::containsKey)
                                    .count()))
                    .orElse(null);
            refusals(was, now);
            if (was != null) {
                results(was, now);
            }
        }
    }

    private void refusals(@Nullable CodeList was, CodeList now) {
        if (now.otherwise() != null) {
            return;
        }
        boolean tookAny = was == null || was.otherwise() != null || (was.guarded() && !now.guarded());
        List<String> refused = (was == null || tookAny
                        ? now.gaps().stream()
                        : was.meanings().keySet().stream()
                                .filter(code -> !now.meanings().containsKey(code)))
                .filter(code -> was == null || was.canMeet(code))
                .toList();
        String list =
                ": the code list for " + now.to().name() + "/" + now.property().name();
        if (!refused.isEmpty()) {
            refuse(now, "is now refused with the code " + String.join(", ", refused) + list + " lacks it");
        } else if (tookAny && now.listed().isEmpty() && !now.guarded()) {
            refuse(
                    now,
                    "is now refused with any code but "
                            + String.join(", ", now.meanings().keySet()) + list + " has no ob:otherwise");
        }
    }

    private void refuse(CodeList list, String description) {
        findings.add(Finding.refusing("", description).validated(list.to().validation()));
    }

    private void results(CodeList was, CodeList now) {
        Set<String> codes = new LinkedHashSet<>(was.meanings().keySet());
        codes.addAll(now.meanings().keySet());
        codes.removeIf(code -> !was.canMeet(code));
        codes.forEach(code -> result(was, "the code " + code, was.result(code), now.result(code)));
        result(was, "any other code", was.otherwise(), now.otherwise());
    }

    private void result(CodeList list, String code, @Nullable String was, @Nullable String now) {
        if (was != null && !was.equals(now)) {
            lost.computeIfAbsent(list, unused -> new LinkedHashSet<>()).add(was);
            findings.add(Finding.reshaping(
                    "",
                    "no longer gives " + list.to().name() + " the "
                            + list.property().name() + " " + was + " for " + code));
        }
    }
}
