package org.ontobus.broker.access;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Versions;
import org.ontobus.ontology.syntax.Folders;
import org.ontobus.ontology.syntax.Text;

/** The users and roles, one on a line, after a line with the format's version. A change keeps the other lines as they are. Immutable. */
public final class UsersFile {
    private static final String HEADER = "ontobus-users 1";
    private static final int MAX_BYTES = 16 << 20;
    public static final UsersFile EMPTY = new UsersFile(List.of(HEADER));

    private final List<String> lines;
    private final Map<String, Listed> byTitle = new LinkedHashMap<>();
    private final Map<String, Integer> places = new HashMap<>();

    private UsersFile(List<String> lines) {
        this.lines = lines;
        boolean headed = false;
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).replaceFirst("(^|\\s)#.*", "").strip();
            if (!line.isEmpty()) {
                take(line, i, headed);
                headed = true;
            }
        }
        if (!headed) {
            throw new RefusedException(Code.BAD_CONFIGURATION, "the first line must be '" + HEADER + "'");
        }
        for (Listed each : byTitle.values()) {
            each.roles().stream()
                    .filter(role -> role(role).isEmpty())
                    .findFirst()
                    .ifPresent(role -> {
                        throw new RefusedException(Problem.of(Code.BAD_CONFIGURATION, "there is no such role")
                                .withFound(role)
                                .at(requireNonNull(places.get(each.title())) + 1));
                    });
        }
    }

    /** Throws a {@link RefusedException} with the line. */
    public static UsersFile read(Path file) {
        return parse(bytes(file), file);
    }

    static byte[] bytes(Path file) {
        try {
            return Folders.read(file, MAX_BYTES + 1);
        } catch (RefusedException e) {
            throw e.map(problem -> problem.in(file.toString()));
        }
    }

    static UsersFile parse(byte[] bytes, Path file) {
        try {
            if (bytes.length > MAX_BYTES) {
                throw new RefusedException(Code.TOO_LARGE, "the file has more than " + MAX_BYTES + " bytes");
            }
            return new UsersFile(Text.withoutBom(Text.decode(bytes, null, warning -> {}))
                    .lines()
                    .toList());
        } catch (RefusedException e) {
            throw e.map(problem -> problem.in(file.toString()));
        }
    }

    public List<Listed> all() {
        return List.copyOf(byTitle.values());
    }

    public Optional<Listed> user(String name) {
        return Optional.ofNullable(byTitle.get("user " + name));
    }

    public Optional<Listed> role(String name) {
        return Optional.ofNullable(byTitle.get("role " + name));
    }

    /** With this in place of the one of its name. */
    public UsersFile with(Listed listed) {
        List<String> changed = new ArrayList<>(lines);
        Integer place = places.get(listed.title());
        if (place == null) {
            changed.add(listed.line());
        } else {
            changed.set(place, listed.line() + lines.get(place).replaceFirst("^.*?(?=\\s+#|$)", ""));
        }
        return new UsersFile(changed);
    }

    public UsersFile without(Listed listed) {
        List<String> changed = new ArrayList<>(lines);
        changed.remove(requireNonNull(places.get(listed.title())).intValue());
        return new UsersFile(changed);
    }

    /** In one step, since a node may read it at any time. A new file is for its owner's eyes alone, and an old one keeps its owner and mode. */
    public void write(Path file) {
        try {
            Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
            Path draft = Files.createTempFile(requireNonNull(target.getParent()), ".users", ".new");
            try {
                if (Files.exists(target)) {
                    Files.copy(target, draft, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.COPY_ATTRIBUTES);
                }
                Files.writeString(
                        draft,
                        String.join("\n", lines) + "\n",
                        StandardOpenOption.TRUNCATE_EXISTING,
                        StandardOpenOption.SYNC);
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new RefusedException(Problem.of(Code.UNAVAILABLE, "cannot be written: " + Folders.reason(e))
                    .in(file.toString()));
        }
    }

    /** All that a user has from its own line, its roles, and those of the further roles that the file knows. */
    Grants grantsOf(String name, Collection<String> furtherRoles) {
        Optional<Listed> user = user(name);
        return Stream.concat(user.stream().flatMap(each -> each.roles().stream()), furtherRoles.stream())
                .flatMap(role -> role(role).stream())
                .map(Listed::grants)
                .reduce(user.map(Listed::grants).orElse(Grants.NONE), Grants::plus);
    }

    private void take(String line, int place, boolean headed) {
        try {
            if (headed) {
                Listed listed = Listed.parse(line);
                places.put(listed.title(), place);
                if (byTitle.put(listed.title(), listed) != null) {
                    throw new RefusedException(Code.BAD_CONFIGURATION, "the " + listed + " is listed twice");
                }
            } else if (!line.matches("ontobus-users\\s+\\d+")) {
                throw new RefusedException(Code.BAD_CONFIGURATION, "the first line must be '" + HEADER + "'");
            } else if (!line.replaceAll("\\s+", " ").equals(HEADER)) {
                throw new RefusedException(Versions.later("the file of users", line, HEADER));
            }
        } catch (RefusedException e) {
            throw e.map(problem -> problem.at(place + 1));
        }
    }
}
