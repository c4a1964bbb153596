package org.ontobus.broker.access;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/**
 * One line of the {@link UsersFile}: {@code user NAME KEY=VALUE...} or {@code role NAME KEY=VALUE...}.
 *
 * @param password its hash; empty for a role, and for a user whom JAAS checks
 */
public record Listed(boolean isRole, String name, String password, List<String> roles, Grants grants) {
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.@+-]{0,127}");

    public Listed {
        if (isRole ? !NAME.matcher(name).matches() : !isUserName(name)) {
            throw new RefusedException(Problem.of(Code.BAD_CONFIGURATION, "this cannot be a name")
                    .withFound(name.contains("=") ? "" : name)
                    .withAllowed("letters, digits and _.@+-; for a user, neither anonymous nor ontobus-..."));
        } else if (!password.isEmpty() && !Passwords.isHash(password)) {
            throw wrong("the password is no hash; set it with 'ontobus user add'");
        } else if (isRole && !(password.isEmpty() && roles.isEmpty())) {
            throw wrong("a role has neither a password nor roles");
        }
        roles = List.copyOf(roles);
    }

    /** The node keeps some names for itself. */
    static boolean isUserName(String name) {
        return NAME.matcher(name).matches() && !name.matches("(?i)anonymous|ontobus-.*");
    }

    /** No refusal quotes what might be a password. */
    static Listed parse(String line) {
        List<String> words =
                List.of(line.strip().replaceAll("\\s*([,=])\\s*", "$1").split("\\s+", -1));
        if (words.size() < 2 || !words.get(0).matches("user|role")) {
            throw wrong("a line starts with 'user NAME' or 'role NAME'");
        }
        Map<String, String> values = new HashMap<>();
        for (String word : words.subList(2, words.size())) {
            String[] pair = word.split("=", 2);
            if (pair.length < 2 || !pair[0].matches("password|roles|publish|subscribe|administer|gateway")) {
                throw new RefusedException(
                        Problem.of(Code.BAD_CONFIGURATION, "word " + (words.indexOf(word) + 1) + " is no KEY=VALUE")
                                .withAllowed("password, roles, publish, subscribe, administer, gateway"));
            } else if (values.put(pair[0], pair[1]) != null) {
                throw wrong(pair[0] + " is given twice");
            }
        }
        Map<Right, List<String>> grants = new EnumMap<>(Right.class);
        for (Right right : Right.values()) {
            grants.put(right, list(values.get(right.toString())));
        }
        return new Listed(
                words.get(0).equals("role"),
                words.get(1),
                values.getOrDefault("password", ""),
                list(values.get("roles")),
                new Grants(grants));
    }

    /** Its roles and rights, as they are written. */
    public String rights() {
        StringJoiner words = new StringJoiner(" ");
        if (!roles.isEmpty()) {
            words.add("roles=" + String.join(",", roles));
        }
        grants.entries().forEach((right, entries) -> words.add(right + "=" + String.join(",", entries)));
        return words.toString();
    }

    /** The kind and the name, which tell it from all others. */
    public String title() {
        return (isRole ? "role " : "user ") + name;
    }

    String line() {
        return (title() + " " + rights()).strip() + (password.isEmpty() ? "" : " password=" + password);
    }

    /** Keeps the hash out of logs. */
    @Override
    public String toString() {
        return title();
    }

    private static List<String> list(@Nullable String value) {
        return value == null
                ? List.of()
                : Stream.of(value.split(",", -1))
                        .filter(each -> !each.isEmpty())
                        .toList();
    }

    private static RefusedException wrong(String message) {
        return new RefusedException(Code.BAD_CONFIGURATION, message);
    }
}
