package org.ontobus.broker.access;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/**
 * What a user or a role is given, as it is written. Its components are a stored format.
 *
 * @param entries for each right: {@code *}, names of types, {@code -} before a type that is excepted, and {@code address:} before a
 *     pattern of plain addresses
 */
public record Grants(Map<Right, List<String>> entries) {
    public static final Grants NONE = new Grants(Map.of());
    static final String ALL = "*";
    static final String EXCEPT = "-";
    static final String ADDRESS = "address:";

    public Grants {
        Map<Right, List<String>> given = new EnumMap<>(Right.class);
        entries.forEach((right, names) -> {
            names.forEach(name -> check(right, name));
            if (!names.isEmpty()) {
                given.put(right, names.stream().distinct().toList());
            }
        });
        entries = Collections.unmodifiableMap(given);
    }

    public List<String> of(Right right) {
        return entries.getOrDefault(right, List.of());
    }

    Grants plus(Grants more) {
        Map<Right, List<String>> both = new EnumMap<>(Right.class);
        for (Right right : Right.values()) {
            both.put(
                    right,
                    Stream.concat(of(right).stream(), more.of(right).stream()).toList());
        }
        return new Grants(both);
    }

    private static void check(Right right, String entry) {
        if (!entry.matches("\\*|address:[^\\s,]+|-?(?!address:)[^\\s,*-][^\\s,*]*")) {
            throw new RefusedException(
                    Problem.of(Code.BAD_CONFIGURATION, "this is nothing that a right can be given for")
                            .withFound(entry)
                            .withAllowed("*, TYPE, -TYPE, address:PATTERN"));
        } else if (entry.startsWith(ADDRESS) && right != Right.PUBLISH && right != Right.SUBSCRIBE) {
            throw new RefusedException(
                    Problem.of(Code.BAD_CONFIGURATION, "only publish and subscribe are given for addresses")
                            .withFound(entry));
        }
    }
}
