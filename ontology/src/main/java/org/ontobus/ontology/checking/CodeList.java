package org.ontobus.ontology.checking;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;

/**
 * One {@code ob:codes} of a mapping, beside what the schemas say of the codes that it meets.
 *
 * @param statement where it is given
 * @param from the type that is mapped
 * @param to the type that is made
 * @param property the property that gets the results
 * @param origin the name of the source's property, or the expression if the code is computed
 * @param listed the values that the source's schema allows, or none if it does not list them
 * @param guarded whether a condition looks at the code first, so that some may never reach the list
 * @param meanings what each code becomes
 * @param otherwise what any other becomes
 */
public record CodeList(
        Stated statement,
        EventType from,
        EventType to,
        Property property,
        String origin,
        Set<String> listed,
        boolean guarded,
        Map<String, String> meanings,
        @Nullable String otherwise) {

    /** The values of valid documents that it is known to refuse. */
    public List<String> gaps() {
        return guarded
                ? List.of()
                : listed.stream()
                        .filter(code -> !code.isEmpty() && result(code) == null)
                        .toList();
    }

    public boolean canMeet(String code) {
        return listed.isEmpty() || listed.contains(code);
    }

    /** Null if the code is refused. */
    public @Nullable String result(String code) {
        return meanings.containsKey(code) ? meanings.get(code) : otherwise;
    }
}
