package org.ontobus.manet.aggregation.language;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.ontobus.manet.editions.Edition;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Text;

/** Queries that are well formed, and wait for an ontology. Every refusal gives the line and column. */
public final class Queries {
    public static final Queries NONE = new Queries(List.of());

    /** How many one node may ask at once. */
    public static final int MAX_ASKED = 8;

    private static final int MAX_FILE_BYTES = 1 << 16;

    private final List<Syntax> queries;

    private Queries(List<Syntax> queries) {
        this.queries = queries;
        Set<String> names = new HashSet<>();
        for (Syntax query : queries) {
            if (!names.add(query.name().text())) {
                throw query.name().refusal(Code.TOO_MANY, "two queries have this name", "a name of its own for each");
            } else if (names.size() > MAX_ASKED) {
                throw query.name().refusal(Code.TOO_MANY, "there are too many queries", MAX_ASKED + " at most");
            }
        }
    }

    /** One or more, with semicolons between. {@code file} names the text in messages, and may be empty. */
    public static Queries parse(String file, String text) {
        Source source = new Source(file, Text.withoutBom(text).replaceAll("\r\n?", "\n"));
        List<Syntax> queries = Syntax.parse(source);
        if (queries.isEmpty()) {
            throw new RefusedException(
                    Problem.of(Code.MISSING, "there is no query").in(file));
        }
        return new Queries(queries);
    }

    /** Each argument is the text of queries, or the name of a file of them. */
    public static Queries read(List<String> arguments) {
        List<Syntax> all = new ArrayList<>();
        for (String argument : arguments) {
            boolean text = argument.matches("(?is).*\\s.*|select.*\\(.*") && !new File(argument).exists();
            all.addAll((text ? parse("", argument) : parse(argument, content(argument))).queries);
        }
        return new Queries(all);
    }

    public boolean isEmpty() {
        return queries.isEmpty();
    }

    /** Each by itself. */
    public List<Queries> each() {
        return queries.stream().map(query -> new Queries(List.of(query))).toList();
    }

    List<Query> check(Edition edition) {
        return queries.stream()
                .map(query -> new Checker(query, edition).check())
                .toList();
    }

    private static String content(String file) {
        try (InputStream in = Files.newInputStream(Path.of(file))) {
            byte[] bytes = in.readNBytes(MAX_FILE_BYTES + 1);
            if (bytes.length > MAX_FILE_BYTES) {
                throw new RefusedException(
                        Code.TOO_LARGE, "a file of queries has " + MAX_FILE_BYTES + " bytes at most");
            }
            return Text.decode(bytes, null, warning -> {});
        } catch (IOException | InvalidPathException e) {
            throw new RefusedException(
                    Problem.of(Code.UNREADABLE, "this is neither a query nor a file that can be read")
                            .in(file));
        } catch (RefusedException e) {
            throw e.map(problem -> problem.in(file));
        }
    }
}
